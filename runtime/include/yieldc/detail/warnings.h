/* Turns off, in generated code, the warnings that only lowering would draw. Not for direct use. */
#ifndef YIELDC_DETAIL_WARNINGS_H
#define YIELDC_DETAIL_WARNINGS_H

#include "compiler.h"

#if YC_LIKE_GCC && !defined(__cplusplus)
#define YC_PRAGMA(text) _Pragma(#text)
#define YC_IGNORE_WARNING(flag) YC_PRAGMA(GCC diagnostic ignored flag)
#else
#define YC_PRAGMA(text)
#define YC_IGNORE_WARNING(flag)
#endif

/* Not every Clang knows -Wjump-misses-init. It objects to doubled parentheses unless they come from
 * a macro, which yieldc may have to write out. And YC_EXTENSION doesn't satisfy it. Each copy of a
 * body has parts that only another copy reaches. */
#ifdef __clang__
#define YC_IGNORE_CLANG_WARNINGS                                                                   \
    YC_IGNORE_WARNING("-Wunknown-warning-option")                                                  \
    YC_IGNORE_WARNING("-Wunreachable-code-aggressive")                                             \
    YC_IGNORE_WARNING("-Wparentheses-equality")                                                    \
    YC_IGNORE_WARNING("-Wgnu-variable-sized-type-not-at-end")
#else
#define YC_IGNORE_CLANG_WARNINGS
#endif

/* A step jumps past declarations to where it resumes, which C++ forbids. And a declaration whose
 * variable moves to the frame becomes a statement, which other declarations may follow. A start
 * function returns its result in a struct. */
#define YC_BEGIN_GENERATED                                                                         \
    YC_PRAGMA(GCC diagnostic push)                                                                 \
    YC_IGNORE_CLANG_WARNINGS                                                                       \
    YC_IGNORE_WARNING("-Wjump-misses-init")                                                        \
    YC_IGNORE_WARNING("-Waggregate-return")                                                        \
    YC_IGNORE_WARNING("-Wc++-compat")                                                              \
    YC_IGNORE_WARNING("-Wdeclaration-after-statement")
#define YC_END_GENERATED YC_PRAGMA(GCC diagnostic pop)

/* SDCC 4.2 miscompiles a jump into a loop, which is how a step resumes: after the loop it reuses
 * values that only the way in from above has computed. So its optimisations across blocks are off.
 * The two warnings are of a condition that it finds constant, and of code that is not reached. */
#if YC_IS_SDCC
#undef YC_BEGIN_GENERATED
#undef YC_END_GENERATED
#define YC_SDCC_PRAGMA(text) _Pragma(#text)
#define YC_BEGIN_GENERATED                                                                         \
    YC_SDCC_PRAGMA(save)                                                                           \
    YC_SDCC_PRAGMA(nogcse)                                                                         \
    YC_SDCC_PRAGMA(noinvariant)                                                                    \
    YC_SDCC_PRAGMA(noinduction)                                                                    \
    YC_SDCC_PRAGMA(noloopreverse)                                                                  \
    YC_SDCC_PRAGMA(disable_warning 110)                                                            \
    YC_SDCC_PRAGMA(disable_warning 126)
#define YC_END_GENERATED _Pragma("restore")
#endif

/* Between a twin's original, which draws any warning that is due, and its copies. They lack its
 * comments, and call where it had a call that doesn't return. Holds until YC_END_GENERATED. */
#ifdef __clang__
#define YC_BEGIN_TWIN YC_IGNORE_WARNING("-Weverything")
#else
#define YC_BEGIN_TWIN                                                                              \
    YC_IGNORE_WARNING("-Wimplicit-fallthrough")                                                    \
    YC_IGNORE_WARNING("-Wmaybe-uninitialized") YC_IGNORE_WARNING("-Wmisleading-indentation")
#endif

/* Holds until YC_END_GENERATED. A fiber has to call its coroutine, even a deprecated one. */
#define YC_ALLOW_DEPRECATED YC_IGNORE_WARNING("-Wdeprecated-declarations")

/* Before a case that is meant to be reached from above. */
#if defined(__has_attribute) && YC_LIKE_GCC
#if __has_attribute(__fallthrough__)
#define YC_GOES_ON __attribute__((__fallthrough__))
#endif
#endif
#ifndef YC_GOES_ON
#define YC_GOES_ON
#endif

/* Before a frame that holds a struct with a flexible array member, as ISO C doesn't allow. */
#if YC_LIKE_GCC
#define YC_EXTENSION __extension__
#else
#define YC_EXTENSION
#endif

#endif
