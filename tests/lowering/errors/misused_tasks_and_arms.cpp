#include <yieldc.hpp>

struct Point {
    int x, y;
};

YC_COROUTINE int next();
yc::task<int> fetch();
yc::generator<int> numbers();
int ordinary();

yc::task<> yields() {
    // error: 'yields' yields no values; return a yc::generator
    yc_yield(1);
    return {};
}

yc::task<int> returns_another() {
    yc_yield();
    // error: a task that suspends ends with its value
    return fetch();
}

yc::task<Point> suspends_in_braces() {
    // error: braces that hold a suspension need the name
    return {1, yc_await(fetch())};
}

yc::task<int> returns_both(bool is_known) {
    if (is_known)
        // error: only a task's own 'return value;' makes a task of a value
        return 1;
    return fetch();
}

yc::task<> awaits_generator() {
    // error: a generator can be awaited only as the range of a range-for
    yc_await(numbers());
    return {};
}

yc::task<> reads(const Point &point) {
    // error: an arm is a call of a coroutine or a yc_await
    yc_race(next(), ordinary());
    // error: the arguments and the place of an arm can't suspend
    yc_all(yc_await(reads({point.x, next()})), next());
    // error: takes from 1 to 8 arms
    yc_all(next(), next(), next(), next(), next(), next(), next(), next(), next());
    return {};
}

void is_no_coroutine() {
    // error: only a coroutine can suspend
    yc_await(fetch());
    // error: this temporary would die before the task that refers to it runs
    yc::task<> later = reads({1, 2});
}
