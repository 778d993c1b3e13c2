// A lowered template has a deduced return type, which these other declarations would not match.
#include "check.hpp"

#include <yieldc.hpp>

struct Source {
    virtual yc::generator<int> items() = 0;
    virtual ~Source() = default;
};

template <class Base> struct Mixin : Base {
    yc::generator<int> items() { // NOLINT(*-override): only the instantiation shows that it is one
        yc_yield(1);
        return {};
    }
};

template <class T> struct Box {
    yc::generator<int> items() {
        yc_yield(2);
        return {};
    }
};
template <> yc::generator<int> Box<char>::items() {
    return {};
}

template <class T> class Secret;
template <class T> yc::generator<T> reveal(const Secret<T> &secret);
template <class T> class Secret {
    T value_ = 3;
    friend yc::generator<T> reveal<>(const Secret &secret);
};
template <class T> yc::generator<T> reveal(const Secret<T> &secret) {
    yc_yield(secret.value_);
    return {};
}

int main() {
    for (const int each : Mixin<Source>().items())
        note(each);
    for (const int each : Box<int>().items())
        note(each);
    for (const int each : Box<char>().items())
        note(each);
    for (const int each : reveal(Secret<int>()))
        note(each);
    expect_text(take_trace(), "1 2 3");
    return finish();
}
