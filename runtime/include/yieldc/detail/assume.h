/* How generated code checks that it is compiled with the macros that it was lowered with. */
#ifndef YIELDC_DETAIL_ASSUME_H
#define YIELDC_DETAIL_ASSUME_H

#include "compiler.h"

/* A declaration that fails to compile unless the condition holds. `tag` is unique in the program.
 * `complaint` is an identifier, because C99 has no static assertion, and every compiler names a
 * bit-field that it refuses. */
#ifdef __cplusplus
#define YC_REQUIRE(tag, complaint, condition) static_assert(condition, "yieldc: " #complaint)
#else
#if YC_LIKE_GCC
#define YC_FOLDING __extension__ /* so that a call may count as a constant */
#else
#define YC_FOLDING
#endif
#define YC_REQUIRE(tag, complaint, condition)                                                      \
    YC_FOLDING struct yc_assumed_##tag {                                                           \
        unsigned int complaint : (condition) ? 1 : -1;                                             \
    }
#endif

/* Whether two texts are the same once their macros are expanded. Standard C can only compare their
 * lengths. */
#define YC_QUOTED(text) #text
#if YC_LIKE_GCC
#define YC_SAME_TEXT(left, right) (__builtin_strcmp(YC_QUOTED(left), YC_QUOTED(right)) == 0)
#else
#define YC_SAME_TEXT(left, right) (sizeof YC_QUOTED(left) == sizeof YC_QUOTED(right))
#endif

#endif
