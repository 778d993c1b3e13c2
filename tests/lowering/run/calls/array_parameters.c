// skip: tcc
#include "check.h"

YC_GENERATOR(int) void each(int count, const int values[count]);
YC_GENERATOR(int) void pair(const int values[2], int *restrict *restrict last);

YC_GENERATOR(int) void each(int count, const int values[count]) {
    for (int i = 0; i < count; i++)
        yc_yield(values[i]);
}

YC_GENERATOR(int) void pair(const int values[2], int *restrict *restrict last) {
    each(2, values);
    yc_yield(**last);
}

YC_GENERATOR(int) static void caller(void) {
    int values[] = {4, 5, 6};
    int other = 7;
    int *restrict last = &other;
    pair(values, &last);
    yc_yield((int)sizeof(each(2, values), pair(values, &last), 'x') > 0);
}

int main(void) {
    GENERATE(caller, "4 5 7 1");
    return finish();
}
