/* frames.cpp compiles this file again, as C++20 coroutines. */
#include "bodies.h"

#include <stdio.h>
#include <string.h>

#ifndef __cplusplus
#define GENERATOR YC_GENERATOR(int) static void
#endif

GENERATOR elements(const int *data, int size) {
    for (int i = 0; i < size; i++)
        yc_yield(data[i]);
}

GENERATOR fibonacci(const int *data, int size) {
    int previous = data[0], current = data[1];
    while (size-- > 0) {
        yc_yield(previous);
        const int next = previous + current;
        previous = current;
        current = next;
    }
}

GENERATOR evens(const int *data, int size) {
    for (const int *end = data + size; data < end; data++)
        if (*data % 2 == 0)
            yc_yield(*data);
}

GENERATOR pairs(const int *data, int size) {
    for (int i = 0; i < size; i++)
        for (int j = i + 1; j < size; j++)
            yc_yield(data[i] * data[j]);
}

GENERATOR run_lengths(const int *data, int size) {
    for (int start = 0, end = 0; start < size; start = end) {
        while (end < size && data[end] == data[start])
            end++;
        yc_yield(end - start);
        yc_yield(data[start]);
    }
}

GENERATOR moving_average(const int *data, int size) {
    int window[8] = {0};
    long total = 0;
    for (int i = 0; i < size; i++) {
        total += data[i] - window[i % 8];
        window[i % 8] = data[i];
        yc_yield((int)(total / 8));
    }
}

GENERATOR digits(const int *data, int size) {
    for (int i = 0; i < size; i++) {
        char text[12];
        const int length = snprintf(text, sizeof text, "%d", data[i]);
        for (int j = 0; j < length; j++)
            yc_yield(text[j]);
    }
}

GENERATOR three_passes(const int *data, int size) {
    for (int i = 0; i < size; i++)
        yc_yield(data[i]);
    for (int i = size - 1; i >= 0; i--)
        yc_yield(data[i]);
    for (int i = 0; i < size; i += 2)
        yc_yield(data[i]);
}

GENERATOR sibling_buffers(const int *data, int size) {
    {
        char request[256];
        snprintf(request, sizeof request, "GET /%d", data[0]);
        for (int i = 0; request[i]; i++)
            yc_yield(request[i]);
    }
    {
        char reply[256];
        snprintf(reply, sizeof reply, "Length: %d", size);
        for (int i = 0; reply[i]; i++)
            yc_yield(reply[i]);
    }
}

GENERATOR scratch_then_yield(const int *data, int size) {
    for (int i = 0; i < size; i++) {
        int length = 0;
        {
            char scratch[128];
            snprintf(scratch, sizeof scratch, "item %d of %d", data[i], size);
            length = (int)strlen(scratch);
        }
        yc_yield(length);
    }
}

GENERATOR statistics(const int *data, int size) {
    double sum = 0, squares = 0;
    for (int i = 0; i < size; i++) {
        sum += data[i];
        squares += (double)data[i] * data[i];
    }
    const double mean = sum / size, variance = (squares / size) - (mean * mean);
    yc_yield((int)mean);
    yc_yield((int)variance);
}

GENERATOR protocol(const int *data, int size) {
    unsigned char checksum = 0;
    yc_yield(0x7E);
    yc_yield(size);
    for (int i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)data[i];
        checksum ^= byte;
        switch (byte) {
        case 0x7D:
        case 0x7E:
            yc_yield(0x7D);
            yc_yield(byte ^ 0x20);
            break;
        default:
            yc_yield(byte);
        }
    }
    yc_yield(checksum);
}

#ifndef __cplusplus
#define DEFINE_MEASURE(name)                                                                       \
    struct body_result measure_##name(const int *data, int size) {                                 \
        yc_frame(name) frame;                                                                      \
        struct body_result result = {sizeof frame, 0};                                             \
        yc_init(name, &frame, data, size);                                                         \
        for (int value = 0; yc_next(name, &frame, &value) == YC_VALUE;)                            \
            result.sum += value;                                                                   \
        return result;                                                                             \
    }
EACH_BODY(DEFINE_MEASURE)
#endif
