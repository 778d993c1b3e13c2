// skip: stackful
// engine: converts stackful
#include "check.hpp"

#include <yieldc.hpp>

struct Number {
    explicit operator long() const { return 1; }
    operator int() const { return 2; }
};

// warning: binds 'bound' by an explicit conversion function
YC_GENERATOR(int) static void converts() {
    const long &bound(Number{});
    yc_yield(0);
    yc_yield(static_cast<int>(bound));
}

struct Commit {
    ~Commit() noexcept(false) { mark("commit"); }
};

// warning: if the destructor of 'commit' throws after a 'return'
YC_GENERATOR(int) static Token commits() {
    Commit commit;
    yc_yield(0);
    return Token(3);
}

YC_GENERATOR(int) static void takes_the_result() {
    yc_yield(commits().value());
}

int main() {
    const long &blocking(Number{}); // GCC and Clang choose differently
    GENERATE(converts, blocking == 1 ? "0 1" : "0 2");
    GENERATE(takes_the_result, "0 commit 3");
    return finish();
}
