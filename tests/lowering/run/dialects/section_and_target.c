// skip: tcc stackful
// flags: -std=gnu11
#include "check.h"

extern char __start_ramfunc[], __stop_ramfunc[];

__attribute__((noinline)) static int caller_is_in_ram(void) {
    const char *caller = __builtin_return_address(0);
    return opaque(caller >= __start_ramfunc && caller < __stop_ramfunc);
}

YC_GENERATOR(int) __attribute__((section("ramfunc"))) static void erases(void) {
    yc_defer(note(caller_is_in_ram()));
    yc_yield(caller_is_in_ram());
}

#ifdef __x86_64__
typedef int wide __attribute__((vector_size(32)));

YC_GENERATOR(int) __attribute__((target("avx2"))) static void takes(wide lanes) {
    yc_defer(__builtin_ia32_vzeroupper());
    yc_yield(lanes[0]);
    yc_yield(lanes[7]);
}

YC_GENERATOR(int) __attribute__((target("avx2"))) static void passes(void) {
    takes((wide){1, 2, 3, 4, 5, 6, 7, 8});
}
#endif

int main(void) {
    GENERATE(erases, "1 1");
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        GENERATE(passes, "1 8");
#endif
    return finish();
}
