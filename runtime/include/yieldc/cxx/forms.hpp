// The forms in C++14 and later. The driver forms are the same whether yieldc or a compiler reads
// them. A plain name may be that of a C coroutine from a generated header, which keeps its C form.
#ifndef YIELDC_CXX_FORMS_HPP
#define YIELDC_CXX_FORMS_HPP

// Its templates would draw the warnings that a user has asked for about their own code.
#if defined(__GNUC__) && !defined(YC_WARN_OF_HEADERS)
#pragma GCC system_header
#endif

#include "../detail/select.h"
#include "assumptions.hpp"
#include "dependent.hpp"
#include "frame.hpp"
#include "hidden.hpp"
#include "linkage.hpp"
#include "locals.hpp"
#include "race.hpp"
#ifdef YC_PROBE
#include "probe.hpp"
#endif

#ifdef __YIELDC__
#define YC_ANNOTATE(...) __attribute__((annotate(__VA_ARGS__)))
#else
#define YC_ANNOTATE(...)
#endif

#define YC_COROUTINE YC_ANNOTATE("yieldc.coroutine")
#define YC_GENERATOR(...) YC_ANNOTATE("yieldc.yields", sizeof(yc::impl::tag<__VA_ARGS__> *))
#define YC_RECEIVER(...) YC_ANNOTATE("yieldc.receives", sizeof(yc::impl::tag<__VA_ARGS__> *))
#define YC_STACKLESS YC_ANNOTATE("yieldc.stackless")
#define YC_STACKFUL YC_ANNOTATE("yieldc.stackful")
#define YC_SHARED_STACK YC_ANNOTATE("yieldc.shared_stack")

// Stands first in a generated body, and tells yieldc about it when it reads a lowered header.
#define YC_LOWERED_AS(traits) (void)yc::impl::lowered_with(traits)

namespace yc {
namespace impl {

constexpr int lowered_with(const char * /*traits*/) {
    return 0;
}

} // namespace impl
} // namespace yc

#ifdef __YIELDC__
#define YC_MARKER YC_ANNOTATE("yieldc.marker")
YC_MARKER bool yc_defer_marker();
#undef yc_defer
#define yc_defer(...)                                                                              \
    do {                                                                                           \
        __VA_ARGS__;                                                                               \
    } while (yc_defer_marker())
#else
#define YC_MARKER YC_NOT_LOWERED
#endif

// The templates have bodies, since they may be given types that no other file could name.
#undef yc_yield
#undef yc_receive
#undef yc_wait_until
#undef yc_await
#undef yc_race
#undef yc_all
YC_MARKER void yc_yield();
template <class T = std::initializer_list<yc::impl::anything>>
YC_MARKER void yc_yield(const T & /*value*/) {
    yc_source_needs_yieldc(0);
}
template <class T> YC_MARKER bool yc_receive(T && /*target*/) {
    return yc_test_needs_yieldc(0);
}
template <class T> YC_MARKER void yc_wait_until(const T & /*condition*/) {
    yc_source_needs_yieldc(0);
}

template <class T> YC_MARKER yc::impl::await_result<T> yc_await(T && /*awaited*/) {
    yc_source_needs_yieldc(0);
    yc::impl::not_callable();
}
// An arm may be void, and so can't be an argument. The cast gives a race its type in a template.
YC_MARKER int yc_race(int arms);
YC_MARKER void yc_all(int arms);
#define yc_race(...) yc_race(static_cast<int>((__VA_ARGS__, 0)))
#define yc_all(...) yc_all(static_cast<int>((__VA_ARGS__, 0)))

// Calls `in_c` with the name, or `in_cxx` with the key. A name with commas is in parentheses.
#define YC_BY_LANGUAGE(probe, f, in_c, in_cxx)                                                     \
    YC_SECOND_OF(YC_IF_PARENTHESISED f YC_PARENTHESISED, YC_PLAIN_NAME, ~)(probe, f, in_c, in_cxx)
#define YC_IF_PARENTHESISED(...) ~,
#define YC_PARENTHESISED(probe, f, in_c, in_cxx) in_cxx
#define YC_PLAIN_NAME(probe, f, in_c, in_cxx) YC_SELECT(probe, f, in_c, in_cxx)

#define YC_KEY_OF(f) YC_SECOND_OF(YC_IF_PARENTHESISED f YC_KEY_OF_LIST, YC_KEY, ~)(f)
#define YC_KEY_OF_LIST(f) YC_KEY f

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define YC_C_FORM(prefix, member, f, ...) YC_PASTE(prefix, f)(__VA_ARGS__)
#define YC_CXX_FORM(prefix, member, f, ...) yc::impl::forms<YC_KEY_OF(f)>::member(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
#define YC_DRIVE(prefix, member, f, ...)                                                           \
    YC_BY_LANGUAGE(yc_lowered_, f, YC_C_FORM, YC_CXX_FORM)(prefix, member, f, __VA_ARGS__)

#define YC_C_NAME(f) #f
#define YC_CXX_NAME(f) YC_CXX_COROUTINE
#define YC_DRIVE_CHECKED(prefix, member, f, ...)                                                   \
    YC_NOTING_CALLER(YC_BY_LANGUAGE(yc_lowered_, f, YC_C_NAME, YC_CXX_NAME)(f),                    \
                     YC_DRIVE(prefix, member, f, __VA_ARGS__))

#define YC_CXX_FRAME(f) yc::impl::frame<YC_KEY_OF(f)>
#define YC_NOT_C_FRAME(f) YC_BY_LANGUAGE(yc_left_out_, f, YC_LEFT_OUT_FRAME, YC_CXX_FRAME)(f)
#define yc_frame(f) YC_BY_LANGUAGE(yc_lowered_, f, YC_LOWERED_FRAME, YC_NOT_C_FRAME)(f)

#define yc_init(f, ...) YC_DRIVE_CHECKED(yc_init_, init, f, __VA_ARGS__)
#define yc_resume(f, ...) YC_DRIVE_CHECKED(yc_next_, next, f, __VA_ARGS__, nullptr)
#define yc_next(f, ...) YC_DRIVE_CHECKED(yc_next_, next, f, __VA_ARGS__)
#define yc_send(f, ...) YC_DRIVE(yc_send_, send, f, __VA_ARGS__)
#define yc_close(f, ...) YC_DRIVE(yc_close_, close, f, __VA_ARGS__)
#define yc_result(f, ...) YC_DRIVE(yc_result_, result, f, __VA_ARGS__)
#define yc_destroy(f, ...) YC_DRIVE_CHECKED(yc_destroy_, destroy, f, __VA_ARGS__)
#define yc_clone(f, ...) YC_DRIVE_CHECKED(yc_clone_, clone, f, __VA_ARGS__)
#define yc_handle_of(f, ...) YC_DRIVE(yc_handle_of_, handle_of, f, __VA_ARGS__)

// The extra 0 is there because, before C++20, a macro wants at least one argument after `f`.
#define yc_new(...) YC_NEW(__VA_ARGS__, 0)
#define YC_NEW(f, ...)                                                                             \
    YC_BY_LANGUAGE(yc_can_new_, f, YC_C_FORM, YC_CXX_FORM)(yc_new_, create, f, __VA_ARGS__)

#endif
