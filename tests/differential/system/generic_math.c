/* <tgmath.h>, whose macros choose a function by the type of their argument. */
#include <stdio.h>
#include <tgmath.h>

static float third(float number) {
    return number / 3;
}

static double complex turned(double complex point) {
    return point * I;
}

static void real_numbers(int count) {
    float narrow = 2;
    long double wide = 2;
    for (int i = 1; i <= count; i++) {
        double plain = pow(narrow, i) + fmax(i, third(narrow));
        int exponent;
        narrow = sqrt(narrow + (float)i);
        wide = fma(wide, third((float)i), floor(plain));
        double fraction = frexp(plain, &exponent);
        printf("%.5f %.5Lf %.5f %d %zu\n", narrow, wide, fraction, exponent, sizeof sqrt(narrow));
        printf("%d %d\n", isnan(plain) != 0, fpclassify(third(narrow)) == FP_NORMAL);
    }
}

static void complex_numbers(int count) {
    double complex point = 1 + (2 * I);
    for (int i = 0; i < count; i++) {
        point = turned(point) + conj(point) / 4 + i;
        printf("%.5f %.5f %.5f\n", creal(point), cimag(turned(point)), fabs(point));
    }
}

int main(void) {
    real_numbers(6);
    complex_numbers(6);
    return 0;
}
