// What stands behind yc::generator<T>: a frame without its type, and the links between generators
// that delegate to one another.
//
// Calling the function allocates a *node*, which holds the frame; see launch.hpp. While `a` does
// yc_yield_from(b) and `b` does yc_yield_from(c), the nodes are linked:
//
//     a.innermost = c      c.outer = b      b.outer = a
//
// So the loop over `a` steps `c` at once, and goes back to `b` only when `c` has finished.
#ifndef YIELDC_CXX_GENERATOR_NODE_HPP
#define YIELDC_CXX_GENERATOR_NODE_HPP

// Its templates would draw the warnings that a user has asked for about their own code.
#if defined(__GNUC__) && !defined(YC_WARN_OF_HEADERS)
#pragma GCC system_header
#endif

#include "launch.hpp"

#include <array> // for the iterator tags, in a fifth of the time that <iterator> takes

namespace yc {
namespace impl {

template <class T> struct generator_functions {
    yc_status (*step)(generator_node<T> *node, void *out, generator_node<T> **delegate);
    void (*cancel)(generator_node<T> *node);
    void (*free)(generator_node<T> *node);
};

// The outermost node resumes the innermost directly, so an element costs the same at any depth.
template <class T> struct generator_node {
    yc_status (*resume_as_outermost)(generator_node *node);
    const generator_functions<T> *functions;
    generator_node *innermost = this;
    generator_node *outer; // this and `thrown` are set when another delegates to it
    failure thrown;
    wire<T> element;

    yc_status resume() { return resume_as_outermost(this); }

    // Goes on from the `status` of `node`, for a generator that delegates.
    yc_status follow(generator_node *node, yc_status status, generator_node *delegate) {
        for (;;) {
            if (status == delegating) {
                delegate->outer = node;
                delegate->thrown.clear();
                innermost = std::exchange(delegate->innermost, delegate);
            } else if (status == YC_DONE && node != this) {
                innermost = node->outer;
            } else {
                return status;
            }
            node = innermost;
            status = step_innermost(&delegate);
        }
    }

    yc_status step_innermost(generator_node **delegate) {
        generator_node *const node = innermost;
        const auto step = [&] { return node->functions->step(node, &element, delegate); };
        return node == this ? step() : node->thrown.keep(step, YC_DONE);
    }

    // Innermost first, and without recursion: each is finished when its owner destroys it.
    void cancel_delegates() {
        for (; innermost != this; innermost = innermost->outer)
            innermost->functions->cancel(innermost);
    }

    void release() { functions->free(this); }
};

// A body that never delegates is stepped in one place, where it can be inlined.
template <class T> struct stepped_as_outermost {
    static yc_status step(generator_node<T> *node, void *out, generator_node<T> ** /*delegate*/) {
        const yc_status status = node->resume();
        if (status == YC_VALUE)
            *static_cast<wire<T> *>(out) = node->element;
        return status;
    }
};

template <class Definition> struct node_with : generator_node<typename Definition::yielded> {
    using node = generator_node<typename Definition::yielded>;
    static constexpr bool delegates = Definition::measure().delegates();

    driven<Definition> frame;

    YC_INLINED node_with() {
        this->resume_as_outermost = resume_from;
        this->functions = &table;
    }

    static yc_status resume_from(node *self) {
        if (!delegates)
            return static_cast<node_with *>(self)->frame.template advance<watch>(&self->element);
        node *const first = self->innermost;
        node *delegate = nullptr;
        const yc_status status = self->step_innermost(&delegate);
        return YC_EXPECT(status == YC_VALUE, 1) ? status : self->follow(first, status, delegate);
    }

private:
    // The body may destroy its own generator as it ends, while its arguments are still to be
    // released. Then the node is freed after those, which costs an element less than a watch would.
    static constexpr bool frees_late =
        driven<Definition>::owns_arguments && !std::is_base_of<outer_states, Definition>::value;
    enum class phase : unsigned char { unfinished, abandoned, finished };
    phase phase_ = phase::unfinished;

    struct late_watch {
        char *frame;

        explicit late_watch(driven<Definition> &its) : frame(reinterpret_cast<char *>(&its)) {}
        static constexpr bool is_gone() { return false; }
        void after_arguments() const {
            auto &own = *reinterpret_cast<node_with *>(frame - offsetof(node_with, frame));
            if (std::exchange(own.phase_, phase::finished) == phase::abandoned)
                own.release();
        }
    };
    using watch = std::conditional_t<frees_late, late_watch, typename driven<Definition>::watch>;

    static yc_status step(node *self, void *out, node **delegate) {
        return static_cast<node_with *>(self)->frame.template advance<watch>(out, delegate);
    }
    static void cancel(node *self) {
        node_with &own = *static_cast<node_with *>(self); // gdb looks for `own`
        own.frame.destroy();
        own.phase_ = phase::finished;
    }
    static void free(node *self) {
        node_with &own = *static_cast<node_with *>(self);
        if (frees_late && own.phase_ == phase::finished) { // so its frame holds nothing
            allocation<node_with>::free_memory(&own);
            return;
        }
        // A frame counts as finished while it runs.
        if (frees_late && own.frame.is_finished()) {
            own.phase_ = phase::abandoned;
            return;
        }
        if (delegates)
            self->cancel_delegates();
        allocation<node_with>::free(&own);
    }

    static const generator_functions<typename Definition::yielded> table;
};
template <class Definition>
const generator_functions<typename Definition::yielded> node_with<Definition>::table = {
    std::conditional_t<delegates, node_with,
                       stepped_as_outermost<typename Definition::yielded>>::step,
    cancel, free};

// A body that suspends without a value is resumed at once.
template <class Source> inline bool find_element(Source &source) {
    for (;;) {
        const yc_status status = source.resume();
        if (YC_EXPECT(status == YC_VALUE, 1))
            return true;
        if (status == YC_DONE)
            return false;
        if (status < 0)
            out_of_memory();
    }
}

template <class T>
__attribute__((noinline)) bool find_after(generator_node<T> &node, yc_status status) {
    if (status < 0)
        out_of_memory();
    return impl::find_element<generator_node<T>>(node);
}
// Nothing can be inlined here, so the user's loop is kept short.
template <class T> inline bool find_element(generator_node<T> &node) {
    const yc_status status = node.resume();
    return YC_EXPECT(status == YC_VALUE, 1) ||
           (status != YC_DONE && impl::find_after(node, status));
}

template <class T, class Source> class generator_iterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = plain<T>;
    using difference_type = std::ptrdiff_t;
    using reference = std::conditional_t<std::is_reference<T>::value, T, T &>;
    using pointer = std::remove_reference_t<T> *;

    generator_iterator() = default;
    explicit generator_iterator(Source *source)
        : source_(source && impl::find_element(*source) ? source : nullptr) {}

    YC_INLINED reference operator*() const {
        return static_cast<reference>(source_->element.get());
    }
    pointer operator->() const { return impl::address_of(source_->element.get()); }
    generator_iterator &operator++() {
        end_unless_found search{source_, false}; // also if the body throws
        search.has_found = impl::find_element(*source_);
        return *this;
    }
    // For `*iterator++`. The element does not outlast the step, so this holds it or a copy.
    struct previous {
        std::conditional_t<std::is_constructible<value_type, T &&>::value, value_type, anything>
            value;

        std::conditional_t<std::is_lvalue_reference<T>::value, const value_type &, reference>
        operator*() {
            return static_cast<reference>(value);
        }
    };
    previous operator++(int) {
        previous old{static_cast<T &&>(source_->element.get())};
        ++*this;
        return old;
    }

    YC_INLINED bool operator==(const generator_iterator &other) const {
        return source_ == other.source_;
    }
    YC_INLINED bool operator!=(const generator_iterator &other) const {
        return source_ != other.source_;
    }

private:
    struct end_unless_found {
        Source *&source;
        bool has_found;

        YC_INLINED ~end_unless_found() {
            if (!has_found)
                source = nullptr;
        }
    };

    Source *source_ = nullptr; // null at the end
};

template <class Generator> struct element_for;
template <class T> struct element_for<generator<T>> : tag<T> {};
template <class Generator> using element_of = typename element_for<plain<Generator>>::type;

template <class T> struct maker<generator<T>> {
    template <class Definition, class Body, class... Arguments>
    YC_INLINED static generator<T> make(const Body &body, Arguments &...arguments) {
        allocation<node_with<Definition>> memory;
        node_with<Definition> *node = memory.construct();
        if (!node)
            out_of_memory();
        node->frame.keep(body);
        node->frame.start(arguments...);
        memory.release();
        generator<T> made;
        node_access::node_of(made) = node;
        return made;
    }
};

// A generator as a local of the range-for that consumes it.
template <class Key, class Element, class Parameters = parameters_of<Key>> class local_generator;
template <class Key, class Element, class... Parameters>
class local_generator<Key, Element, list<Parameters...>> {
    using definition = definition_of<Key>;

    struct alone {
        wire<typename definition::yielded> element;
        driven<definition> frame;

        YC_INLINED yc_status resume() { return frame.template advance<no_watch>(&element); }
        YC_INLINED void cancel_delegates() {}
    };
    using source =
        std::conditional_t<definition::measure().delegates(), node_with<definition>, alone>;

public:
    YC_INLINED explicit local_generator(self_of<Key> *self, Parameters... arguments) {
        start(self, static_cast<Parameters &&>(arguments)...);
    }
    local_generator(const local_generator &) = delete;
    local_generator &operator=(const local_generator &) = delete;
    YC_INLINED ~local_generator() { source_.cancel_delegates(); }

    YC_INLINED generator_iterator<Element, source> begin() {
        return generator_iterator<Element, source>(&source_);
    }
    YC_INLINED generator_iterator<Element, source> end() { return {}; }

    // For `for (x : yc_await(call))`.
    YC_INLINED yc_status resume() { return source_.resume(); }
    YC_INLINED typename generator_iterator<Element, source>::reference value() {
        return static_cast<decltype(value())>(source_.element.get());
    }

private:
    YC_INLINED void start(self_of<Key> *self, taken<Parameters>... arguments) {
        source_.frame.start(self, arguments...);
    }

    source source_;
};

template <class Function>
using generator_here = local_generator<body_of<Function>, element_of<result_of<Function>>>;

// Whether `for (x : yc_await(generator))` passes this status on to its own driver.
constexpr bool is_passed_on(yc_status status) {
    return status != YC_VALUE && status != YC_DONE;
}

// Delegation from the lowered body of a generator, which only a node ever steps.
//     if (call::start(context, generator)) { suspend with `delegating`; call::finish(generator); }
template <class Caller, int Index> struct linked_delegation {
    static_assert(note<part_of<Caller, Index>, no_bytes<may::delegate>>::is_taken, "");

    template <class Context, class Generator>
    static bool start(Context &context, Generator &inner) {
        using node = generator_node<typename Context::yielded>;
        node *delegate = node_access::node_of(inner);
        *static_cast<node **>(context.io()->input) = delegate;
        return delegate != nullptr;
    }
    template <class Generator> static void finish(Generator &inner) {
        node_access::node_of(inner)->thrown.rethrow();
    }
};

template <class Previous, int Index>
using delegation = linked_delegation<typename Previous::key, Index>;

// Delegation from any other coroutine, which passes on each suspension.
template <class Context, class Inner> yc_status relay(Context &context, Inner &inner) {
    const yc_status status = inner.resume();
    if (status == YC_VALUE)
        context.offer(node_access::node_of(inner)->element.get());
    return status;
}

} // namespace impl
} // namespace yc

#endif
