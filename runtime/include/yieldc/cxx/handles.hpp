// A driven frame without its type: behind a yc_handle, or in allocated memory.
#ifndef YIELDC_CXX_HANDLES_HPP
#define YIELDC_CXX_HANDLES_HPP

#include "allocation.hpp"
#include "driven.hpp"

namespace yc {
namespace impl {

template <class T> struct output : tag<plain<T>> {};
template <> struct output<void> : tag<nothing<0>> {};

template <class Frame, class Yielded, class Out>
inline yc_status advance_into(Frame &frame, Out *out, when<true> /*is_direct*/) {
    return frame.advance(out);
}
template <class Frame, class Yielded, class Out>
inline yc_status advance_into(Frame &frame, Out *out, when<false> /*is_direct*/) {
    wire<Yielded> value;
    const yc_status status = frame.advance(&value);
    if (status == YC_VALUE && out)
        *out = static_cast<Yielded &&>(value.get());
    return status;
}

#ifdef __cpp_exceptions
// An exception as the bytes of a pointer, for the scheduler to hold. Null bytes mean none.
struct held_exception {
    static_assert(sizeof(failure) == sizeof(void *), "yieldc: std::exception_ptr is too large");

    static void *from(failure &thrown) {
        void *bytes = nullptr;
        if (thrown.happened())
            yc_copy(&bytes, &thrown, sizeof bytes);
        return bytes;
    }
    static std::exception_ptr take(void *bytes) {
        failure thrown;
        yc_copy(&thrown, &bytes, sizeof bytes);
        return thrown.take();
    }

    template <yc_status (*Resume)(void *frame, void *out)>
    static yc_status resume_catching(void *frame, void **exception) {
        failure thrown;
        thrown.clear();
        const yc_status status = thrown.keep([frame] { return Resume(frame, nullptr); }, YC_DONE);
        *exception = from(thrown);
        return status;
    }
    static void rethrow(void *bytes) { std::rethrow_exception(take(bytes)); }
    // The terminate handler sees it as the current exception.
    static void terminate(void *bytes) {
        try {
            rethrow(bytes);
        } catch (...) {
            std::terminate();
        }
    }
    static void discard(void *bytes) { take(bytes); }
};
#endif

// The functions of a handle, whose values are of the coroutine's own types.
template <class Definition> struct handle_type {
    using frame = driven<Definition>;
    using yielded = typename Definition::yielded;
    using received = typename Definition::received;
    using result = result_of<typename Definition::key>;

    template <class T, class Value = typename output<T>::type>
    using can_give = std::is_assignable<
        Value &, std::conditional_t<std::is_void<T>::value, void, std::add_rvalue_reference_t<T>>>;

    static frame &from(void *pointer) { return *static_cast<frame *>(pointer); }

    template <class T = yielded> static yc_status next(frame &its, void *out, when<true>) {
        return advance_into<frame, T>(its, static_cast<plain<T> *>(out),
                                      when<is_plain<T>::value>());
    }
    static yc_status next(frame &its, void *out, when<false>) {
        if (out && !is_plain<yielded>::value)
            std::terminate(); // the value can't be assigned
        return its.advance(out);
    }
    static yc_status resume(void *its, void *out) {
        return next(from(its), out, when<can_give<yielded>::value>());
    }

    template <class T = result> static void give(frame &its, void *out, when<true>) {
        its.give_result(its, *static_cast<plain<T> *>(out));
    }
    static void give(frame & /*its*/, void * /*out*/, when<false>) {
        if (!std::is_void<result>::value)
            std::terminate();
    }
    static void take_result(void *its, void *out) {
        give(from(its), out, when<can_give<result>::value>());
    }

    // A value that can't be copied is moved, although a handle takes it as const.
    template <class T = received> static bool offer(frame &its, const void *value, when<false>) {
        using source =
            std::conditional_t<std::is_copy_constructible<T>::value && !std::is_reference<T>::value,
                               const T &, T &&>;
        return its.offer(
            static_cast<source>(*static_cast<std::remove_reference_t<T> *>(impl::untyped(value))));
    }
    static bool offer(frame & /*its*/, const void * /*value*/, when<true> /*is_void*/) {
        return false;
    }
    static yc_bool send(void *its, const void *value) {
        return offer(from(its), value, when<std::is_void<received>::value>());
    }

    static void destroy(void *its) noexcept {
        frame &own = from(its); // gdb looks for `own`
        own.destroy();
    }

#ifdef __cpp_exceptions
    static const yc_exceptions *exceptions() {
        static const yc_exceptions all = {held_exception::resume_catching<resume>,
                                          held_exception::rethrow, held_exception::terminate,
                                          held_exception::discard};
        return &all;
    }
#else
    static const yc_exceptions *exceptions() { return nullptr; }
#endif

    static std::size_t offset_of(const void *part, const frame &whole) {
        return part ? static_cast<std::size_t>(static_cast<const char *>(part) -
                                               reinterpret_cast<const char *>(&whole))
                    : 0;
    }

    // The offsets of base classes can be had only from an object.
    static const yc_type *of(frame &any) {
        static const yc_type type = {impl::name_of<typename Definition::key>(0),
                                     nullptr,
                                     nullptr,
                                     resume,
                                     destroy,
                                     sizeof(frame),
                                     alignof(frame),
                                     sizeof(typename Definition::state),
                                     0,
                                     0,
                                     offset_of(any.get_inbox(), any),
                                     0,
                                     0,
                                     offset_of(any.get_chain(), any),
                                     send,
                                     take_result,
                                     exceptions()};
        return &type;
    }
};

template <class Definition, class Self, class... Arguments>
yc_handle allocate_driven(tag<Definition> /*definition*/, Self self, Arguments &...arguments) {
    allocation<driven<Definition>> memory;
    driven<Definition> *frame = memory.construct();
    static const yc_type none{};
    if (!frame)
        return yc_make_handle(nullptr, &none, nullptr);
    frame->start(self, arguments...);
    memory.release();
    return yc_make_handle(frame, handle_type<Definition>::of(*frame), memory.free);
}
template <class Self, class... Arguments>
yc_handle allocate_driven(tag<not_lowered> /*definition*/, Self /*self*/, Arguments &...) {
    return yc_handle_needs_yieldc(0);
}

} // namespace impl
} // namespace yc

#endif
