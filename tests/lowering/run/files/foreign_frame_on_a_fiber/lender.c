#include <yieldc.h>

YC_GENERATOR(int *) void lender(int start) {
    int local = start;
    yc_yield(&local);
    yc_yield(&local);
}
