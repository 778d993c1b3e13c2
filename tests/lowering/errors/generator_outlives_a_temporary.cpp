#include <yieldc.hpp>

struct Box {
    yc::generator<int> contents() const {
        yc_yield(value);
        return {};
    }

    int value;
};

yc::generator<int> once(const int &value) {
    yc_yield(value);
    return {};
}

yc::generator<int> keeps() {
    // error: would die before the generator
    auto of_an_argument = once(1);
    // error: would die before the generator
    auto of_an_object = Box{2}.contents();
    // error: would die before the generator
    return once(3);
}
