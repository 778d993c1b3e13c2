// How yc_await runs a yc::task; awaiters.hpp has the code around it.
//
// A lowered coroutine doesn't call the task that it awaits. It puts the task on its driver's chain,
// like an allocated callee, and returns YC_CALLING. While `a` awaits `b`, which awaits `c`:
//
//     a's chain -> the link for c, in b's frame -> the link for b, in a's frame
//
// So a resume steps `c` at once, and a cancellation ends it first, and neither recurses.
#ifndef YIELDC_CXX_TASK_AWAITERS_HPP
#define YIELDC_CXX_TASK_AWAITERS_HPP

#include "awaiters.hpp"
#include "task_node.hpp"

namespace yc {
namespace impl {

// Stands for a task on a chain, which neither allocates nor frees this.
class task_link {
public:
    bool is_linked() const noexcept { return link_.type != nullptr; }

    // Gives YC_CALLING, unless the task has finished or failed.
    yc_status push(task_node *node, yc_io *io) {
        if (!node || !node->can_run())
            return YC_DONE;
        const yc_handle task = yc_make_handle(node->frame(), node->functions->type, nullptr);
        auto *own = static_cast<yc_chain *>(yc_handle_part(task, task.type->chain_offset));
        if (own && yc_has_failed(own))
            return YC_NO_MEMORY;
        link_.caller = yc_complete_chain(io);
        link_.type = type();
        frame_.thrown.clear();
        frame_.node = node;
        io->chain->innermost = own && own->innermost ? take_over(*own) : &frame_;
        return YC_CALLING;
    }
    void pop(yc_io *io) {
        io->chain->innermost = link_.caller;
        frame_.thrown.rethrow();
    }

private:
    struct frame {
        failure thrown;
        task_node *node;
    };

    // The callees of a task that was first resumed by hand. Gives the innermost.
    void *take_over(yc_chain &own) noexcept {
        yc_link *outermost = yc_link_of(own.innermost);
        while (outermost->caller)
            outermost = yc_link_of(outermost->caller);
        outermost->caller = &frame_;
        return std::exchange(own.innermost, nullptr);
    }

    static yc_status step(void *pointer, yc_io *io) {
        frame &its = *static_cast<frame *>(pointer);
        return its.thrown.keep([&] { return its.node->functions->step(its.node, io); }, YC_DONE);
    }
    static void cancel(void *pointer) { static_cast<frame *>(pointer)->node->cancel(); }
    static constexpr yc_type describe() {
        yc_type made{};
        made.name = "yc::task";
        made.step = step;
        made.cancel = cancel;
        made.size = sizeof(frame);
        made.align = alignof(frame);
        return made;
    }
    static const yc_type *type() {
        static constexpr yc_type described = describe();
        return &described;
    }

    yc_link link_{};
    frame frame_; // right behind its link, like any other
};

template <class T> class linked_task : public delivers_result<linked_task<T>> {
public:
    explicit linked_task(task<T> &awaited) noexcept : task_(std::move(awaited)) {}
    explicit linked_task(task<T> &&awaited) noexcept : task_(std::move(awaited)) {}

    // The second time, the task has finished.
    template <class Context> yc_status poll(Context &context) {
        if (!link_.is_linked())
            return link_.push(node_access::node_of(task_), context.io());
        link_.pop(context.io());
        return YC_DONE;
    }
    T result() { return task_.result(); }

private:
    task<T> task_;
    task_link link_;
};
template <class T> constexpr unsigned actions_of<linked_task<T>> = may::allocate;

// On a stack, or as an arm, a task runs on its own chain. Held is the task, or a reference to it.
template <class Held> class resumed_task : public delivers_result<resumed_task<Held>> {
public:
    explicit resumed_task(plain<Held> &awaited) noexcept : task_(static_cast<Held &&>(awaited)) {}
    explicit resumed_task(plain<Held> &&awaited) noexcept : resumed_task(awaited) {}

    template <class Context> yc_status poll(Context & /*context*/) { return task_.resume(); }
    decltype(auto) result() { return task_.result(); }
    void keep_result() {
        if (!std::is_void<typename plain<Held>::value_type>::value)
            impl::require_result(node_access::node_of(task_));
    }

private:
    Held task_;
};

template <class Operand, class T>
struct awaiter_for<Operand, in_step, task<T>> : tag<linked_task<T>> {};
template <class Operand, class T>
struct awaiter_for<Operand, on_stack, task<T>> : tag<resumed_task<task<T>>> {};
// An arm only borrows a task that has a name, which can then be awaited again if it loses.
template <class Operand, class T>
struct awaiter_for<Operand, in_arm, task<T>>
    : tag<resumed_task<
          std::conditional_t<std::is_lvalue_reference<Operand>::value, task<T> &, task<T>>>> {};

} // namespace impl
} // namespace yc

#endif
