// What stands behind yc::task<T>: one block, with a *node* and then the frame.
//
//     | task_node | driven<Definition> |
//     ^ the task  ^ a yc_handle, which reads the state from a frame's first bytes
//
// The node's table of functions hides the frame's type. task_awaiters.hpp says how one task runs
// inside another.
#ifndef YIELDC_CXX_TASK_NODE_HPP
#define YIELDC_CXX_TASK_NODE_HPP

// Its templates would draw the warnings that a user has asked for about their own code.
#if defined(__GNUC__) && !defined(YC_WARN_OF_HEADERS)
#pragma GCC system_header
#endif

#include "launch.hpp"

namespace yc {
namespace impl {

class task_misuse : public std::exception {
public:
    explicit task_misuse(const char *message) noexcept : message_(message) {}

    const char *what() const noexcept override { return message_; }

private:
    const char *message_;
};

[[noreturn]] __attribute__((noinline, cold)) inline void refuse_task(const char *why) {
#ifdef __cpp_exceptions
    throw task_misuse(why);
#else
    (void)why;
    std::terminate();
#endif
}

struct task_node;

struct task_functions {
    yc_status (*resume)(task_node *node);
    yc_status (*step)(task_node *node, yc_io *io); // on the chain of one that awaits it
    void (*cancel)(task_node *node);
    void *(*result)(task_node *node); // its box
    void (*free)(task_node *node);
    const yc_type *type; // of a handle
};

struct task_node {
    enum class phase : unsigned char {
        suspended,
        running,
        abandoned, // its owner has destroyed it while it runs
        returned,
        ended // by an exception or a cancellation, or its result has been moved out
    };

    const task_functions *functions;
    phase is;
    bool is_from_malloc;

    void *frame() noexcept { return this + 1; }
    static task_node *before(void *frame) noexcept { return static_cast<task_node *>(frame) - 1; }

    bool is_finished() const noexcept { return is >= phase::returned; }
    // False if it has finished.
    bool can_run() const {
        if (YC_EXPECT(is == phase::suspended, 1))
            return true;
        if (!is_finished())
            refuse_task("yieldc: a task was resumed or awaited while it was running");
        return false;
    }

    void cancel() {
        if (is != phase::suspended)
            return;
        is = phase::running; // since a destructor may destroy its owner
        functions->cancel(this);
        finish(phase::ended);
    }
    void release() {
        if (YC_EXPECT(is == phase::running, 0))
            is = phase::abandoned;
        else
            functions->free(this);
    }
    __attribute__((noinline)) void finish(phase outcome) {
        if (std::exchange(is, outcome) == phase::abandoned)
            functions->free(this);
    }
};

inline void require_result(const task_node *node) {
    if (!node || node->is != task_node::phase::returned)
        refuse_task("yieldc: this task has no result: it is empty or unfinished, it has failed, or "
                    "that was moved out before");
}

template <class T> T take_result(task_node *node) {
    require_result(node);
    if (!std::is_reference<T>::value && !std::is_trivially_move_constructible<T>::value)
        node->is = task_node::phase::ended;
    return static_cast<T &&>(static_cast<box<T> *>(node->functions->result(node))->value);
}
template <> inline void take_result<void>(task_node * /*node*/) {}

// The functions of a handle.
template <class T> struct task_handle {
    static yc_status resume(void *frame, void * /*out*/) {
        task_node *node = task_node::before(frame);
        return node->functions->resume(node);
    }
    static void destroy(void *frame) noexcept { task_node::before(frame)->cancel(); }
    static void release(void *frame) { task_node::before(frame)->release(); }

    template <class Value = T> static void give(void *frame, void *out, when<true> /*can*/) {
        *static_cast<plain<Value> *>(out) = impl::take_result<Value>(task_node::before(frame));
    }
    static void give(void * /*frame*/, void * /*out*/, when<false> /*can*/) {
        if (!std::is_void<T>::value)
            refuse_task("yieldc: the result of this task can't be assigned");
    }
    static void take_result(void *frame, void *out) {
        give(frame, out, when<std::is_assignable<typename output<T>::type &, T>::value>());
    }

#ifdef __cpp_exceptions
    static const yc_exceptions exceptions;
#endif

    static yc_handle of(task_node *node, void (*owner)(void *frame)) {
        static const yc_type none{};
        return node ? yc_make_handle(node->frame(), node->functions->type, owner)
                    : yc_make_handle(nullptr, &none, nullptr);
    }
};
#ifdef __cpp_exceptions
template <class T>
const yc_exceptions task_handle<T>::exceptions = {
    held_exception::resume_catching<resume>, held_exception::rethrow, held_exception::terminate,
    held_exception::discard};
#endif

template <class Definition> class task_with {
    using key = typename Definition::key;
    using frame = driven<Definition>;
    using phase = task_node::phase;

    static constexpr bool allocates = Definition::measure().allocates();
    static constexpr std::size_t align = larger(alignof(frame), alignof(task_node));
    static constexpr std::size_t offset = aligned(sizeof(task_node), align); // of the frame
    static constexpr std::size_t size = aligned(offset + sizeof(frame), align);

public:
    // Its frame has yet to be started.
    YC_INLINED static task_node *make() {
        bool is_from_malloc = false;
        auto *bytes = static_cast<unsigned char *>(heap<size, align>::take(is_from_malloc));
        if (!bytes)
            out_of_memory();
        ::new (bytes + offset) frame;
        return ::new (task_node::before(bytes + offset))
            task_node{&table, phase::suspended, is_from_malloc};
    }
    static frame &frame_of(task_node *node) { return *static_cast<frame *>(node->frame()); }

private:
    struct ends_if_thrown {
        task_node *node;

        YC_INLINED ~ends_if_thrown() {
            if (node)
                node->finish(phase::ended);
        }
    };

    static yc_status resume(task_node *node) {
        if (!node->can_run())
            return YC_DONE;
        node->is = phase::running;
        ends_if_thrown guard{node};
        const yc_status status = frame_of(node).template advance<no_watch>(nullptr);
        guard.node = nullptr;
        if (YC_EXPECT(status != YC_DONE && node->is == phase::running, 1)) {
            node->is = phase::suspended;
            return status;
        }
        node->finish(phase::returned);
        return YC_DONE;
    }
    // A body that needs no chain is stepped in one place, where it can be inlined.
    static yc_status step(task_node *node, yc_io *io) {
        if (!allocates)
            return resume(node);
        const yc_status status = frame_of(node).advance_within(io);
        if (status == YC_DONE)
            node->is = phase::returned;
        return status;
    }
    static void cancel(task_node *node) {
        frame &own = frame_of(node); // gdb looks for `own`
        own.destroy();
    }
    static void *result(task_node *node) {
        return static_cast<record<key> &>(frame_of(node)).result().place();
    }
    static void free(task_node *node) {
        const bool is_from_malloc = node->is_from_malloc;
        frame_of(node).~frame();
        impl::give_back(static_cast<unsigned char *>(node->frame()) - offset, is_from_malloc);
    }

    template <class Frame = frame> static constexpr std::size_t chain_offset(when<true> /*has*/) {
        return offsetof(Frame, chain);
    }
    static constexpr std::size_t chain_offset(when<false> /*has*/) { return 0; }
    static constexpr yc_type describe() {
        using handle = task_handle<result_of<key>>;
        yc_type made{};
        made.name = label_of<key>::name();
        made.resume = handle::resume;
        made.destroy = handle::destroy;
        made.size = size;
        made.align = align;
        made.state_size = sizeof(typename Definition::state);
        made.chain_offset = chain_offset(when<allocates>());
        made.take_result = handle::take_result;
#ifdef __cpp_exceptions
        made.exceptions = &handle::exceptions;
#endif
        return made;
    }

    static const yc_type type;
    static const task_functions table;
};
template <class Definition> const yc_type task_with<Definition>::type = describe();
template <class Definition>
const task_functions task_with<Definition>::table = {resume, step, cancel, result, free, &type};

template <class T> struct maker<task<T>> {
    template <class Definition, class Body, class... Arguments>
    YC_INLINED static task<T> make(const Body &body, Arguments &...arguments) {
        task<T> made(node_access{}); // which frees the block if moving an argument throws
        task_node *node = node_access::node_of(made) = task_with<Definition>::make();
        task_with<Definition>::frame_of(node).keep(body);
        task_with<Definition>::frame_of(node).start(arguments...);
        return made;
    }
};

// What a task's body returns on a stack, where `return {};` has to stay valid.
template <class T> using stack_result = std::conditional_t<std::is_void<T>::value, no_result, T>;

// At the closing brace of such a body, where there may be no result to give.
template <class T> stack_result<T> without_return() {
    __builtin_trap();
}
template <> inline no_result without_return<void>() {
    return {};
}

} // namespace impl
} // namespace yc

#endif
