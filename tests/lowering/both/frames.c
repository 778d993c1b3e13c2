// prints: above: 2 1 1 2 0
// prints: countdown: 3 2 1
// prints: dead_array: 4 4
// prints: formats: 2 1
// prints: live_array: 5 6
// prints: above_a_stack: 7
#include "drive.h"

#include <string.h>

YC_GENERATOR(int) static void there_and_back(int n) {
    if (n == 0)
        return;
    yc_yield(n);
    there_and_back(n - 1);
    yc_yield(n);
}

YC_GENERATOR(int) static void above(int n) {
    there_and_back(n);
    yc_yield(0);
}

YC_GENERATOR(int) static void countdown(int n) {
    if (n == 0)
        return;
    yc_yield(n);
    countdown(n - 1);
}

YC_GENERATOR(int) static void dead_array(int n) {
    int big[256];
    big[n] = n;
    int kept = big[n];
    yc_yield(kept);
    yc_yield(kept);
}

YC_GENERATOR(int) static void formats(int n) {
    char text[256];
    snprintf(text, sizeof text, "%d", n);
    if (n < 9)
        return;
    yc_yield((int)strlen(text));
    formats(n - 1);
}

YC_GENERATOR(int) static void live_array(int n) {
    int big[256];
    big[n] = n + 1;
    yc_yield(n);
    yc_yield(big[n]);
}

YC_GENERATOR(int) YC_STACKFUL static void on_a_stack(int n) {
    yc_yield(n);
}

YC_GENERATOR(int) static void above_a_stack(int n) {
    on_a_stack(n);
}

YC_RECEIVER(int) int sum_until(const int *stop) {
    int sum = 0;
    for (int n; yc_receive(&n); sum += n)
        yc_wait_until(!*stop);
    return sum;
}

int main(void) {
    DRIVE(above, 2);
    DRIVE(countdown, 3);
    DRIVE(dead_array, 4);
    DRIVE(formats, 10);
    DRIVE(live_array, 5);
    DRIVE(above_a_stack, 7);
    return 0;
}
