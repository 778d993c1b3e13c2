// yc_frame(f) in C++, and the driver forms.
#ifndef YIELDC_CXX_FRAME_HPP
#define YIELDC_CXX_FRAME_HPP

#include "handles.hpp"
#include "held_apart.hpp"

namespace yc {
namespace impl {

template <class Parameter, class Argument>
using binds_temporary = when<std::is_reference<Parameter>::value &&
                             (!std::is_reference<storage_for<Parameter, Argument &&>>::value ||
                              (std::is_lvalue_reference<Parameter>::value &&
                               !std::is_lvalue_reference<Argument>::value &&
                               storage<Parameter, Argument &&>::is_related))>;

// An argument for a reference parameter, which has to outlive the frame.
template <class T> class lasting {
public:
    template <class From, class = std::enable_if_t<std::is_convertible<From, T>::value>>
    lasting(From &&from) : referent(bind(std::forward<From>(from))) {
#ifndef __YIELDC__ // which says so at the user's own line
        static_assert(!binds_temporary<T, From>::value,
                      "yieldc: a temporary can't be bound to a coroutine's reference parameter, "
                      "since it would die before the coroutine runs; give it a variable");
#endif
    }

    std::remove_reference_t<T> *referent;

private:
    static std::remove_reference_t<T> *bind(T bound) { return impl::address_of(bound); }
};

template <class T>
using argument = std::conditional_t<std::is_reference<T>::value, lasting<T>, taken<T>>;

template <class T> T &unwrapped(T &value) {
    return value;
}
template <class T> std::remove_reference_t<T> &unwrapped(lasting<T> &value) {
    return *value.referent;
}

// A member's first argument is the object's address.
template <class Self, class Parameters> struct arguments_for;
template <class Self, class... Parameters>
struct arguments_for<Self, list<Parameters...>> : tag<list<Self *, argument<Parameters>...>> {};
template <class... Parameters>
struct arguments_for<void, list<Parameters...>> : tag<list<argument<Parameters>...>> {};
template <class Key>
using arguments_of = typename arguments_for<self_of<Key>, parameters_of<Key>>::type;

template <class Work, class... Arguments>
auto with_self(when<false> /*is_free*/, Work work, Arguments &...arguments) {
    return work(impl::unwrapped(arguments)...);
}
template <class Work, class... Arguments>
auto with_self(when<true> /*is_free*/, Work work, Arguments &...arguments) {
    return work(nullptr, impl::unwrapped(arguments)...);
}

// What the members of a frame do.
template <class Definition> class frame_body {
    using yielded = typename Definition::yielded;
    using received = typename Definition::received;

public:
    yc_status resume() { return driven_.advance(nullptr); }
    template <class Out> yc_status next(Out *out) {
        static_assert(!std::is_void<yielded>::value, "yieldc: this coroutine yields no values");
        return advance_into<driven<Definition>, yielded>(
            driven_, out, when<is_plain<yielded>::value && std::is_same<Out, yielded>::value>());
    }
    yc_status next(std::nullptr_t) { return resume(); }

    template <class T = received> bool send(typename tag<T>::type &&value) {
        return driven_.offer(static_cast<T &&>(value));
    }
    template <class T = received, class = std::enable_if_t<!std::is_reference<T>::value>>
    bool send(const typename tag<T>::type &value) {
        return driven_.offer(value);
    }
    void close() { yc_end_inbox(&driven_.inbox); }

    template <class Out> void result(Out *out) { driven_.give_result(driven_, *out); }
    void destroy() { driven_.destroy(); }
    bool done() const { return driven_.is_finished(); }

    yc_handle handle() {
        return yc_make_handle(&driven_, handle_type<Definition>::of(driven_), nullptr);
    }

protected:
    template <class Self, class... Arguments> void start(Self self, Arguments &...arguments) {
        driven_.start(self, arguments...);
    }
    bool copy_bytes(const frame_body &from) {
        destroy();
        yc_copy(&driven_, &from.driven_, sizeof driven_);
        return driven_.duplicate_chain();
    }

private:
    driven<Definition> driven_;
};

struct anything {
    template <class... T> anything(T &&.../*values*/) {}
};

// Before lowering, the forms pass a syntax check and fail to build.
template <> class frame_body<not_lowered> {
public:
    frame_body() {}
    frame_body(const frame_body &) = delete;
    frame_body &operator=(const frame_body &) = delete;
    ~frame_body() {}

    yc_status resume() { return yc_source_needs_yieldc(0); }
    yc_status next(const volatile void * /*out*/) { return resume(); }
    bool send(anything /*value*/) { return done(); }
    void close() { resume(); }
    void result(const volatile void * /*out*/) { resume(); }
    void destroy() { resume(); }
    bool done() const { return yc_test_needs_yieldc(0); }
    yc_handle handle() { return yc_handle_needs_yieldc(0); }

protected:
    template <class... Arguments> void start(Arguments &&.../*arguments*/) { resume(); }
    bool copy_bytes(const frame_body & /*from*/) { return done(); }
};

// Lowering adds the default arguments that a form leaves out. Until then, fewer must pass.
template <std::size_t Given, std::size_t Wanted>
using if_fewer = std::enable_if_t<(Given < Wanted)>;

template <class Key, class Arguments = arguments_of<Key>> struct forms;

template <class Key, class Arguments = arguments_of<Key>> class frame;
template <class Key, class... Arguments>
class frame<Key, list<Arguments...>> : public frame_body<definition_to_drive<Key>> {
    friend forms<Key>;

public:
    frame() = default;
    // The same as `init`.
    template <std::size_t Count = sizeof...(Arguments), class = if_fewer<0, Count>>
    explicit frame(Arguments... arguments) {
        start_with(arguments...);
    }

    template <class First, class... Fewer,
              class = if_fewer<sizeof...(Fewer) + 1, sizeof...(Arguments)>,
              class = std::enable_if_t<!std::is_same<plain<First>, frame>::value>>
    explicit frame(First && /*first*/, Fewer &&.../*arguments*/) {
        yc_source_needs_yieldc(0);
    }

    void init(Arguments... arguments) {
        this->destroy();
        start_with(arguments...);
    }
    template <class... Fewer, class = if_fewer<sizeof...(Fewer), sizeof...(Arguments)>>
    void init(Fewer &&.../*arguments*/) {
        yc_source_needs_yieldc(0);
    }

    operator yc_handle() & { return this->handle(); }

private:
    void start_with(Arguments &...arguments) {
        impl::with_self(
            when<std::is_void<self_of<Key>>::value>(),
            [this](auto self, auto &...each) { this->start(self, each...); }, arguments...);
    }
};

// Each takes only the frame of its own coroutine. Until it is called, it needs no more than the
// signature.
template <class Key, class... Arguments> struct forms<Key, list<Arguments...>> {
    using frame = impl::frame<Key>;

    static void init(frame *its, Arguments... arguments) {
        its->destroy();
        its->start_with(arguments...);
    }
    template <class... Fewer, class = if_fewer<sizeof...(Fewer), sizeof...(Arguments)>>
    static void init(frame * /*its*/, Fewer &&.../*arguments*/) {
        yc_source_needs_yieldc(0);
    }

    static yc_handle create(Arguments... arguments, int /*see yc_new*/) {
        return impl::with_self(
            when<std::is_void<self_of<Key>>::value>(),
            [](auto self, auto &...each) {
                return impl::allocate_driven(tag<definition_of<Key>>(), self, each...);
            },
            arguments...);
    }
    template <class... Fewer, class = if_fewer<sizeof...(Fewer), sizeof...(Arguments) + 1>>
    static yc_handle create(Fewer &&.../*arguments*/) {
        return yc_handle_needs_yieldc(0);
    }

    template <class Out> static yc_status next(frame *its, Out out) { return its->next(out); }
    template <class T = anything> static bool send(frame *its, T &&value) {
        return its->send(std::forward<T>(value));
    }
    static void close(frame *its) { its->close(); }
    template <class Out> static void result(frame *its, Out *out) { its->result(out); }
    static void destroy(frame *its) { its->destroy(); }
    static yc_handle handle_of(frame *its) { return its->handle(); }

    static bool clone(frame *to, const frame *from) { return yc_clone_refused_by_yieldc(to, from); }
    // yieldc writes this instead, where it has found that a copy of the bytes is safe.
    static bool clone_checked(frame *to, const frame *from) { return to->copy_bytes(*from); }
};

} // namespace impl
} // namespace yc

#endif
