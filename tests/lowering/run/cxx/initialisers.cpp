// Each way to write an initialiser keeps its meaning and its order around a suspension.
// flags: -std=c++20 -pedantic
// skip: stackful
#include "check.hpp"

#include <initializer_list>

static int now;

// Lets time pass.
YC_GENERATOR(int) static int wait(int value) {
    yc_yield();
    now++;
    return value;
}

struct Point {
    Point(int first, int second = 0) : x(first), y(second) {}
    ~Point() {}

    int x, y;
};

struct Labelled {
    Pinned life;
    char label[16];
    int number;
};

template <class T> YC_GENERATOR(int) void references_with_braces() {
    const T one = 1;
    const Point &dependent{one, 2};
    const Point &known{3, 4};
    std::initializer_list<int> list{5, 6};
    int original = 7;
    const long &widened{original};
    yc_yield();
    decltype(auto) copy{original};
    copy++;
    note(dependent.y + known.y + list.begin()[1] + original + copy + int(widened));
}

YC_GENERATOR(int) static void designators_and_captures() {
    const Labelled named{.life{'a'}, .label{"ab"}, .number{wait(1)}};
    const int own = 2;
    int copied = own;
    const auto sum = [copied, waited = wait(3)] { return copied + waited; };
    note(named.number + sum());
}

template <class T> YC_GENERATOR(int) void string_among_objects() {
    const Labelled named{Pinned('a'), "ab", wait(T(1))};
    mark(named.label);
}

struct Counter {
    int plus(int more) const { return count + more; }

    int count;
};

template <class T> YC_GENERATOR(int) void object_before_arguments() {
    T first{10}, second{20};
    T *pointer = &first;
    note(pointer->plus((pointer = &second, wait(1))));
    const auto member = &T::plus;
    note((second.*member)(wait(2)));
}

template <class T> struct Handle {
    T *operator->() const { return object; }

    T *object;
};

struct Adder {
    int add(Point point, int more) const { return point.x + more; }
};

// Arguments have no order, so their conversions need no stack.
template <class T> YC_GENERATOR(int) void converts_among_arguments() {
    T adder;
    const Handle<T> handle{&adder};
    note(handle->add(opaque(1), wait(2)));
}

struct Stamp {
    Stamp() : at(now) {}
    operator int() const { return now - at; }

    int at;
};

struct Stamped {
    int at = now;
    int number;
};

struct Timer {
    Timer(Stamp start, int) : elapsed(start) {}

    int elapsed;
};

YC_GENERATOR(int) static void default_member() {
    const Stamped stamped{.number = wait(0)};
    note(now - stamped.at);
}

template <class T> YC_GENERATOR(int) void inner_braces() {
    const Timer timer{{}, wait(T())};
    note(timer.elapsed);
}

template <class T> YC_GENERATOR(int) void conversion_function() {
    const Stamp stamp;
    T row[1];
    row[wait(T())] = stamp;
    note(row[0]);
}

// engine: pack stackful
// warning: expands a pack before a suspension
template <class... T> YC_GENERATOR(int) void pack(T &...each) {
    const int row[] = {each..., wait(0)};
    note(now - row[0]);
}

YC_GENERATOR(int) static void passes_a_pack() {
    pack(now);
}

static int pick(long) {
    return 1;
}

template <int Value> int constant() {
    return opaque(Value);
}

struct Defaults {
    enum { size = 2 };

    YC_GENERATOR(int) static void shows(int picked = pick(0), int sized = constant<size>()) {
        yc_yield(10 * picked + sized);
    }
    YC_GENERATOR(int) static void lists(std::initializer_list<int> list = {3, 4}) {
        for (const int each : list)
            yc_yield(each);
    }
};

[[maybe_unused]] static int pick(int) {
    return 9;
}

YC_GENERATOR(int) static void defaults_keep_their_names() {
    [[maybe_unused]] constexpr int size = 9;
    Defaults::shows();
}

YC_GENERATOR(int) static void default_list() {
    Defaults::lists();
}

int main() {
    GENERATE(references_with_braces<int>, "34");
    GENERATE(designators_and_captures, "+a 6 -a");
    GENERATE(string_among_objects<int>, "+a ab -a");
    GENERATE(object_before_arguments<Counter>, "11 22");
    GENERATE(converts_among_arguments<Adder>, "3");
    GENERATE(default_member, "1");
    GENERATE(inner_braces<int>, "1");
    GENERATE(conversion_function<int>, "0");
    GENERATE(passes_a_pack, "1");
    GENERATE(defaults_keep_their_names, "12");
    GENERATE(default_list, "3 4");
    return finish();
}
