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

// Optimised, its step has an attribute of yieldc's own beside the noexcept.
YC_GENERATOR(int) static void never_throws(int value) noexcept {
    yc_yield(value);
}

YC_GENERATOR(int) static void all() {
    static const int one = 1;
    both(&one);
    never_throws(2);
}

int main() {
    GENERATE(all, "1 2");
    return finish();
}
