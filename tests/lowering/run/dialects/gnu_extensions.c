// flags: -std=gnu11
// skip: tcc
#include "check.h"

#include <complex.h>

typedef int quad __attribute__((vector_size(16)));

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static void deduced_types(void) {
    short cells[3] = {1, 2, 3};
    typeof(cells) copy = {4, 5, 6};
    __auto_type pointer = &copy[later(1)];
    const __auto_type real = later(1) / 4.0;
    typeof(later(0)) never_called = 7;
    typeof(*pointer) narrow = -1;
    yc_yield();
    expect(sizeof copy + sizeof narrow, 4 * sizeof(short));
    expect(*pointer + never_called + narrow + cells[0] + (int)(real * 4), 13);
    expect(suspensions(), 3);
}

YC_COROUTINE static void ranges_and_short_conditionals(void) {
    int filled[6] = {[1 ... 4] = later(9)}, count = 0;
    const char *missing = NULL;
    expect(suspensions(), 1);
    switch (later(5)) {
    case 1 ... 4:
        mark("low");
        break;
    case 5 ... 100000:
        yc_yield();
        __attribute__((fallthrough));
    default:
        count++;
    }
    expect(filled[0] + filled[1] + filled[4] + count, 19);
    suspensions();
    expect(later(3) ?: later(4), 3);
    expect(later(0) ?: later(4), 4);
    expect(count++ ?: later(4), 1);
    expect(later(-1) ?: 1LL << 40, -1);
    expect_text(missing ?: (yc_yield(), "default"), "default");
    expect(count * 10 + suspensions(), 25);
}

YC_COROUTINE static void vectors_and_complex_numbers(void) {
    quad a = {1, 2, later(3), 4};
    float __attribute__((vector_size(8))) spelled_out = {1, 2};
    double complex z = later(1) + 2.0 * I;
    __int128 huge = (__int128)later(1) << 100;
    a[later(0)] += later(10);
    __imag__ z += later(1);
    yc_yield();
    a[1] = 5;
    __real__ z = 2;
    yc_yield();
    a = a * later(2) + (quad){later(1), 1, 1, 1};
    expect(a[0] + a[1] + a[2] + (int)spelled_out[1], 43);
    expect((int)(creal(z) * 10 + cimag(z)), 23);
    expect(huge >> later(99), 2);
}

YC_COROUTINE static void assembly_operands(void) {
    int in = opaque(5), out, both = opaque(1), in_memory = 3, cells[2] = {0, 0};
    yc_yield();
    __asm__("" : "=r"(out) : "0"(in));
    yc_yield();
    __asm__ volatile("" : "+r"(both), "+m"(in_memory));
    yc_yield();
    __asm__("" : "=r"(cells[later(1)]) : "0"(later(7)));
    expect(out + both + in_memory + cells[1], 16);
}

struct header {
    char tag;
    int value;
} __attribute__((packed));

YC_COROUTINE static void builtins(void) {
    struct header headers[2] = {{1, 2}, {3, 4}};
    struct {
    } empty;
    int sum = 0, mode __attribute__((mode(QI))) = 1, unused __attribute__((unused)) = 0;
    if (__builtin_expect(later(1), 0))
        expect(__builtin_add_overflow(later(2), later(3), &sum), 0);
    headers[later(1)].value += later(sum);
    expect(headers[1].value + sizeof empty + sizeof mode, 10);
    suspensions();
    expect(__builtin_choose_expr(1, later(1), later(2)), 1);
    __builtin_choose_expr(0, mode, sum) = later(6);
    expect(__builtin_constant_p(later(1)), 0);
    expect(__extension__ later(2) + sum, 8);
    expect(suspensions(), 3);
    expect_text(__FUNCTION__, "builtins");
}

YC_COROUTINE static void returns_a_void_call(void) {
    yc_defer(mark("after"););
    return later(1) ? yc_yield(), mark("value") : builtins();
}

YC_COROUTINE __attribute__((noinline, warn_unused_result, nonnull(1))) static int
attributed(const int *value) {
    return later(*value);
}

YC_COROUTINE __attribute__((noreturn)) static void endless(void) {
    for (;;)
        note(attributed(&(int){4}));
}

int main(void) {
    RUN(deduced_types);
    RUN(ranges_and_short_conditionals);
    RUN(vectors_and_complex_numbers);
    RUN(assembly_operands);
    RUN(builtins);
    CANCEL(returns_a_void_call, 3, "value after |");
    CANCEL(endless, 3, "4 4 |");
    return finish();
}
