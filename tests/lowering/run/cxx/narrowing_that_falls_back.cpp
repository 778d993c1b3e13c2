// Where no one type serves every instantiation, the check of the output sees the narrowing.
// skip: stackful
// engine: fill stackful
#include "check.hpp"

struct Narrow {
    static constexpr int most() { return 3; }
    char size;
    int value;
};

struct Wide {
    static constexpr int most() { return 4; }
    short size;
    int value;
};

// warning: would not compile once rewritten .*cannot be narrowed
template <class T> YC_GENERATOR(int) void fill() {
    const T entry{T::most(), (yc_yield(1), 2)};
    yc_yield(entry.size + entry.value);
}

int main() {
    GENERATE(fill<Narrow>, "1 5");
    GENERATE(fill<Wide>, "1 6");
    return finish();
}
