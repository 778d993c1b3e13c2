// An attribute in a coroutine's type draws no warning from the code that names it.
// skip: stackful
#include "check.hpp"

template <class T> struct Lexer {
    YC_GENERATOR(int) __attribute__((nonnull(2))) void scan(const T *at) { yc_yield(*at); }
};

YC_GENERATOR(int) __attribute__((nonnull)) static void both(const int *at) {
    Lexer<int> lexer;
    lexer.scan(at);
}

YC_GENERATOR(int) static void all() {
    static const int one = 1;
    both(&one);
}

int main() {
    GENERATE(all, "1");
    return finish();
}
