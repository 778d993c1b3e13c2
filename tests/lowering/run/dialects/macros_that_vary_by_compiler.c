// skip: tcc
// engine: may_return stackful
// engine: may_continue stackful
// engine: calls_a_function stackful
// engine: names_the_compiler stackful
#include "check.h"

static int traced;

#define GCC_VERSION (__GNUC__ * 100)
#if GCC_VERSION >= 500
#define IS_GCC 1
#endif

#ifdef IS_GCC
#define TRACE(x) (traced = (x))
#define TRACE_ID() (traced = id)
#define STOP_IF(x)                                                                                 \
    if (x)                                                                                         \
    return
#define NEXT(x) ((x)++)
#define SKIP_IF(x) if (x) continue
#define HELPER id
#define trace_id() (traced = HELPER)
#define COMPILER "the GNU compiler"
#define IS_NEW 1
#define DECLARE(type, name) __attribute__((unused)) type name
#define KEEP(x) (traced += (x) - 42)
#define LIKELY(x) __builtin_expect(x, 1)
#define COUNT(array) (int)(sizeof(array) / sizeof((array)[0]))
#else
#define TRACE(x) (traced = 42, (void)sizeof(x))
#define TRACE_ID() (traced = 42)
#define STOP_IF(x) (void)(x)
#define NEXT(x) (void)(x)
#define SKIP_IF(x) (void)(x)
static void trace_id(void) { traced = 42; }
#define COMPILER "Clang"
#define IS_NEW 0
#define DECLARE(type, name) type name
#define KEEP(x) (void)(x)
#define LIKELY(x) (x)
#define COUNT(array) (int)(sizeof(array) / sizeof(*(array)))
#endif

#ifdef VERBOSE
#define LOG(x) note(x)
#else
#define LOG(x) ((void)0)
#endif

#define CURRENT id

YC_GENERATOR(int) static void traces_an_argument(void) {
    int id = 42;
    yc_yield(id);
    TRACE(id);
    yc_yield(traced);
}

YC_GENERATOR(int) static void traces_a_name(void) {
    int id = 42;
    yc_yield(id);
    TRACE_ID();
    yc_yield(traced);
}

YC_GENERATOR(int) static void traces_through_a_macro(void) {
    int id = 42;
    yc_yield(id);
    TRACE(CURRENT);
    yc_yield(traced);
}

// warning: may use 'return'
YC_GENERATOR(int) static void may_return(void) {
    int id = 42;
    yc_yield(id);
    STOP_IF(id);
}

YC_GENERATOR(int) static void may_assign(void) {
 int id = 42;
 yc_yield(id);
 NEXT(id);
 yc_yield(id - IS_NEW);
}

// warning: may use 'continue'
YC_GENERATOR(int) static void may_continue(void) {
 for (int id = 0; id < 2; id++) {
   yc_yield(id);
   SKIP_IF(id);
 }
}

// warning: macro 'trace_id'
YC_GENERATOR(int) static void calls_a_function(void) {
 int id = 42;
 yc_yield(id);
 trace_id();
 yc_yield(traced);
}

// warning: takes its length from a macro
YC_GENERATOR(int) static void names_the_compiler(void) {
 char name[] = COMPILER;
 yc_yield(0);
 yc_yield(sizeof name == sizeof COMPILER && name[0] != 0);
}

YC_GENERATOR(int) static void tests_a_constant(void) {
 int id = opaque(42);
 yc_yield(0);
 if (IS_NEW)
   yc_yield(id);
 else
   yc_yield(42);
}

YC_GENERATOR(int) static void only_mentions(void) {
    int id = opaque(42);
    traced = 0;
    yc_yield(0);
    KEEP(id);
    yc_yield(traced);
}

YC_GENERATOR(int) static void means_the_same(void) {
    int id = 42;
    DECLARE(int, unkept) = note(0);
    const int values[] = {1 + unkept, 2};
    yc_yield(values[0]);
    if (LIKELY(id > COUNT(values) + (int)sizeof values))
        yc_yield(COUNT(values));
    LOG(id);
}

int main(void) {
    GENERATE(traces_an_argument, "42 42");
    GENERATE(traces_a_name, "42 42");
    GENERATE(traces_through_a_macro, "42 42");
    GENERATE(may_return, "42");
    GENERATE(may_assign, "42 42");
GENERATE(may_continue, "0 1");
GENERATE(calls_a_function, "42 42");
GENERATE(names_the_compiler, "0 1");
GENERATE(tests_a_constant, "0 42");
GENERATE(only_mentions, "0 0");
GENERATE(means_the_same, "0 1 2");
    return finish();
}
