// engine: may_return stackful
#include "check.hpp"

static int traced;

#if __GNUC__ >= 5
#define TRACE(x) (traced = (x))
#define STOP_IF(x)                                                                                 \
    if (x)                                                                                         \
    return
#define COMPILER "the GNU compiler"
#else
#define TRACE(x) (traced = 42)
#define STOP_IF(x) (void)(x)
#define COMPILER "Clang"
#endif

#ifdef __cpp_runtime_arrays
#define TRACE_ID() (traced = id)
#else
#define TRACE_ID() (traced = 42)
#endif

YC_GENERATOR(int) static void traces_an_argument() {
    int id = opaque(42);
    yc_yield(id);
    TRACE(id);
    yc_yield(traced);
}

YC_GENERATOR(int) static void traces_by_a_feature() {
    int id = opaque(42);
    yc_yield(id);
    TRACE_ID();
    yc_yield(traced);
}

// warning: may use 'return'
YC_GENERATOR(int) static void may_return() {
    const Pinned kept('a');
    yc_yield(1);
    STOP_IF(kept.number());
}

YC_GENERATOR(int) static void names_the_compiler() {
    char name[] = COMPILER;
    yc_yield(0);
    yc_yield(sizeof name == sizeof COMPILER && std::strcmp(name, COMPILER) == 0);
}

int main() {
    GENERATE(traces_an_argument, "42 42");
    GENERATE(traces_by_a_feature, "42 42");
    GENERATE(may_return, "+a 1 -a");
    GENERATE(names_the_compiler, "0 1");
    return finish();
}
