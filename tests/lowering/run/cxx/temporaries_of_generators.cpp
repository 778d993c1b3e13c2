// flags: -std=c++20 -pedantic
// skip: stackful
// What a generator refers to lasts as long as the loop over it, or as the element.
#include "check.hpp"

#include <yieldc.hpp>

static yc::generator<int> twice(const Pinned &source = Pinned('d')) {
    yc_yield(source.number());
    yc_yield(source.number());
    return {};
}

static yc::generator<int> listed(std::initializer_list<Pinned> all) {
    for (const Pinned &each : all)
        yc_yield(each.number());
    return {};
}

static yc::generator<int> doubled(yc::generator<int> source) {
    for (int each : source)
        yc_yield(2 * each);
    return {};
}

struct Owner {
    Pinned part;

    const Owner *operator->() const { return this; }
    yc::generator<int> parts() const {
        yc_yield(part.number());
        return {};
    }
};

static void loops() {
    for (int each : twice())
        note(each);
    expect_text(take_trace(), "+d 4 4 -d");
    for (int each : doubled(twice('a')))
        note(each);
    expect_text(take_trace(), "+a 2 2 -a");
    for (int each : listed({'a', 'b'}))
        note(each);
    expect_text(take_trace(), "+a +b 1 2 -b -a");
    for (int each : Owner{'c'} -> parts())
        note(each);
    expect_text(take_trace(), "+c 3 -c");
}

struct View {
    View(int, const Token &viewed) : token(&viewed) {}

    const Token *token;
};
static yc::generator<View> views() {
    yc_yield({1, Token(8)});
    return {};
}

static yc::generator<int> one(int value) {
    yc_yield(value);
    return {};
}
static yc::generator<int> delegations(bool first) {
    first ? one(1) : one(2);
    for (int i = 0; i < 2; one(i), ++i) {
    }
    return {};
}

// They differ only in their constraints.
template <class T> static yc::generator<int> kind(T) {
    yc_yield(1);
    return {};
}
template <class T>
    requires std::is_integral_v<T>
static yc::generator<int> kind(T) {
    yc_yield(2);
    return {};
}

int main() {
    loops();
    for (View view : views())
        expect(view.token->value(), 8);
    expect_text(elements_of(delegations(false)), "2 0 1");
    for (int each : kind(1.5))
        expect(each, 1);
    for (int each : kind(1))
        expect(each, 2);
    yc::generator<int> single = one(6);
    auto iterator = single.begin();
    expect(*iterator++, 6);
    expect(iterator == single.end(), true);
    return finish();
}
