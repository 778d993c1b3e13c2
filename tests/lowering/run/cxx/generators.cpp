// flags: -std=c++17 -pedantic
#include "check.hpp"

#include <string>
#include <vector>
#include <yieldc.hpp>

using Numbers = yc::generator<int>;
static_assert(!std::is_copy_constructible_v<Numbers>);
static_assert(std::is_nothrow_move_constructible_v<Numbers>);
static_assert(std::is_same_v<std::iterator_traits<Numbers::iterator>::iterator_category,
                             std::input_iterator_tag>);

static Numbers range(char name, int from, int to = 3) {
    Pinned life(name);
    for (; from < to; from++)
        yc_yield(from);
    return {};
}

// Without a yc_yield, this is an ordinary function.
static Numbers pick(bool wanted) {
    mark("pick");
    return wanted ? range('p', 1) : Numbers();
}

static void iteration() {
    for (int each : range('a', 0)) {
        if (note(each) == 1)
            break;
    }
    expect_text(take_trace(), "+a 0 1 -a");

    Numbers lazy = range('a', 0);
    expect_text(take_trace(), "");
    auto at = lazy.begin();
    expect(*at, 0);
    expect(*++at, 1);
    Numbers moved = std::move(lazy);
    expect_text(elements_of(moved), "+a 2 -a");
    expect_text(elements_of(moved), "");
    expect_text(elements_of(lazy), "");

    moved = pick(true);
    moved.begin();
    moved = pick(false);
    expect_text(elements_of(moved), "pick +p pick -p");
}

static void in_a_container() {
    std::vector<Numbers> all;
    for (int i = 0; i < 3; i++) {
        all.push_back(range('a' + i, i));
        note(*all.back().begin());
    }
    all.erase(all.begin() + 1);
    expect_text(take_trace(), "+a 0 +b 1 +c 2 -b");
    const std::vector<int> rest(all[0].begin(), all[0].end());
    all.clear();
    expect_text(elements_of(rest), "-a -c 1 2");
}

static yc::generator<std::string> words(const std::string &text) {
    std::string word;
    for (char each : text + ' ') {
        if (each != ' ') {
            word += each;
        } else {
            yc_yield(word);
            word.erase(1);
        }
    }
    yc_yield("converted");
    yc_yield({'o', 'k'});
    return {};
}

static yc::generator<Token> tokens(Token first) {
    yc_yield(std::move(first));
    yc_yield(Token(2));
    yc_yield(Token(3));
    return {};
}

template <class T> static yc::generator<T &> backwards(T *items, int count) {
    while (count > 0)
        yc_yield(items[--count]);
    return {};
}

static yc::generator<const Pinned &> pinned() {
    yc_yield(Pinned('a'));
    const Pinned b('b');
    yc_yield(b);
    return {};
}

static void element_types() {
    for (std::string &word : words("a-word-too-long-for-a-small-string b"))
        mark(std::string(std::move(word)).c_str());
    expect_text(take_trace(), "a-word-too-long-for-a-small-string ab converted ok");

    Token kept;
    for (Token &token : tokens(Token(1)))
        if (note(token.value()) == 2)
            kept = std::move(token);
    expect_text(take_trace(), "1 2 3");
    expect(kept.value() * 10 + Token::alive(), 21);

    int row[] = {1, 2, 3};
    int next = 7;
    for (int &each : backwards(row, 2))
        each = next++;
    expect_text(elements_of(row), "8 7 3");

    for (const Pinned &each : pinned())
        note(each.number());
    expect_text(take_trace(), "+a 1 -a +b 2 -b");
}

static Numbers both(const std::vector<int> &first, std::initializer_list<int> second) {
    for (int each : first)
        yc_yield(each);
    for (int each : second)
        yc_yield(each);
    return {};
}

static void temporary_arguments_last_for_the_loop() {
    for (int each : both({1, 2}, {opaque(3), 4}))
        note(each);
    expect_text(take_trace(), "1 2 3 4");
}

template <class T, class Test> static yc::generator<T> filter(yc::generator<T> source, Test test) {
    for (T &each : source)
        if (test(each))
            yc_yield(std::move(each));
    return {};
}

template <class T> static yc::generator<T> take(yc::generator<T> source, int count) {
    for (T &each : source) {
        yc_yield(std::move(each));
        if (--count == 0)
            break;
    }
    return {};
}

YC_COROUTINE static void rest() {
    yc_yield();
}

static Numbers hesitates() {
    rest();
    yc_yield(1);
    int tries = 0;
    yc_wait_until(++tries == 2);
    yc_yield(tries);
    return {};
}

static void suspensions_without_a_value() {
    expect_text(elements_of(hesitates()), "1 2");
    Numbers numbers = hesitates();
    expect(numbers.resume(), YC_YIELDED);
    expect(numbers.resume(), YC_VALUE);
    expect(numbers.value(), 1);
    expect(numbers.resume(), YC_WAITING);
}

static Numbers fails() {
    for (int each : range('a', 1)) {
        yc_yield(each);
        throw each + 10;
    }
    return {};
}

static void exceptions() {
    Numbers numbers = fails();
    try {
        elements_of(numbers);
    } catch (int code) {
        note(code);
    }
    expect_text(elements_of(numbers), "+a 1 -a 11");
}

int main() {
    iteration();
    in_a_container();
    element_types();
    temporary_arguments_last_for_the_loop();
    const auto is_odd = [](int each) { return each % 2 == 1; };
    expect_text(elements_of(take(filter(range('a', 0, 1000), is_odd), 3)), "+a 1 3 5 -a");
    suspensions_without_a_value();
    exceptions();
    expect(Token::alive(), 0);
    return finish();
}
