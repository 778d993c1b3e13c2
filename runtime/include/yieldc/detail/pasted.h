/* Stands around the text of an included file, which --infer has pasted into the output. It draws
 * no more warnings there than it did in its own file. Not for direct use. */
#ifndef YIELDC_DETAIL_PASTED_H
#define YIELDC_DETAIL_PASTED_H

#include "warnings.h"

/* Compilers give some of these only for the main file. */
#define YC_BEGIN_PASTED                                                                            \
    YC_PRAGMA(GCC diagnostic push)                                                                 \
    YC_IGNORE_WARNING("-Wpragmas")                                                                 \
    YC_IGNORE_WARNING("-Wunknown-warning-option")                                                  \
    YC_IGNORE_WARNING("-Wunneeded-internal-declaration")                                           \
    YC_IGNORE_WARNING("-Wunused-const-variable")                                                   \
    YC_IGNORE_WARNING("-Wunused-function")                                                         \
    YC_IGNORE_WARNING("-Wunused-macros")                                                           \
    YC_IGNORE_WARNING("-Wunused-variable")
#define YC_END_PASTED YC_PRAGMA(GCC diagnostic pop)

#ifdef __clang__
#define YC_BEGIN_PASTED_SYSTEM_HEADER YC_BEGIN_PASTED YC_IGNORE_WARNING("-Weverything")
#else /* GCC has no name for all of them */
#define YC_BEGIN_PASTED_SYSTEM_HEADER                                                              \
    YC_BEGIN_PASTED                                                                                \
    YC_IGNORE_WARNING("-Waddress")                                                                 \
    YC_IGNORE_WARNING("-Warray-bounds")                                                            \
    YC_IGNORE_WARNING("-Wbad-function-cast")                                                       \
    YC_IGNORE_WARNING("-Wc++-compat")                                                              \
    YC_IGNORE_WARNING("-Wcast-align")                                                              \
    YC_IGNORE_WARNING("-Wcast-function-type")                                                      \
    YC_IGNORE_WARNING("-Wcast-qual")                                                               \
    YC_IGNORE_WARNING("-Wchar-subscripts")                                                         \
    YC_IGNORE_WARNING("-Wconversion")                                                              \
    YC_IGNORE_WARNING("-Wdangling-else")                                                           \
    YC_IGNORE_WARNING("-Wdeclaration-after-statement")                                             \
    YC_IGNORE_WARNING("-Wdeprecated-declarations")                                                 \
    YC_IGNORE_WARNING("-Wdiscarded-qualifiers")                                                    \
    YC_IGNORE_WARNING("-Wdouble-promotion")                                                        \
    YC_IGNORE_WARNING("-Wduplicated-branches")                                                     \
    YC_IGNORE_WARNING("-Wempty-body")                                                              \
    YC_IGNORE_WARNING("-Wfloat-conversion")                                                        \
    YC_IGNORE_WARNING("-Wfloat-equal")                                                             \
    YC_IGNORE_WARNING("-Wformat")                                                                  \
    YC_IGNORE_WARNING("-Wformat-nonliteral")                                                       \
    YC_IGNORE_WARNING("-Wimplicit-fallthrough")                                                    \
    YC_IGNORE_WARNING("-Wmaybe-uninitialized")                                                     \
    YC_IGNORE_WARNING("-Wmisleading-indentation")                                                  \
    YC_IGNORE_WARNING("-Wmissing-braces")                                                          \
    YC_IGNORE_WARNING("-Wmissing-declarations")                                                    \
    YC_IGNORE_WARNING("-Wmissing-field-initializers")                                              \
    YC_IGNORE_WARNING("-Wmissing-prototypes")                                                      \
    YC_IGNORE_WARNING("-Wold-style-definition")                                                    \
    YC_IGNORE_WARNING("-Wparentheses")                                                             \
    YC_IGNORE_WARNING("-Wpedantic")                                                                \
    YC_IGNORE_WARNING("-Wpointer-sign")                                                            \
    YC_IGNORE_WARNING("-Wredundant-decls")                                                         \
    YC_IGNORE_WARNING("-Wshadow")                                                                  \
    YC_IGNORE_WARNING("-Wsign-compare")                                                            \
    YC_IGNORE_WARNING("-Wsign-conversion")                                                         \
    YC_IGNORE_WARNING("-Wstrict-aliasing")                                                         \
    YC_IGNORE_WARNING("-Wstrict-prototypes")                                                       \
    YC_IGNORE_WARNING("-Wstringop-overflow")                                                       \
    YC_IGNORE_WARNING("-Wswitch")                                                                  \
    YC_IGNORE_WARNING("-Wswitch-default")                                                          \
    YC_IGNORE_WARNING("-Wswitch-enum")                                                             \
    YC_IGNORE_WARNING("-Wtype-limits")                                                             \
    YC_IGNORE_WARNING("-Wunknown-pragmas")                                                         \
    YC_IGNORE_WARNING("-Wunused-but-set-parameter")                                                \
    YC_IGNORE_WARNING("-Wunused-but-set-variable")                                                 \
    YC_IGNORE_WARNING("-Wunused-label")                                                            \
    YC_IGNORE_WARNING("-Wunused-local-typedefs")                                                   \
    YC_IGNORE_WARNING("-Wunused-parameter")                                                        \
    YC_IGNORE_WARNING("-Wunused-result")                                                           \
    YC_IGNORE_WARNING("-Wunused-value")                                                            \
    YC_IGNORE_WARNING("-Wvla")
#endif

#endif
