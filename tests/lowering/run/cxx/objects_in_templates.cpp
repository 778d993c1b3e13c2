// In a template, Clang marks neither the objects that an expression makes nor its conversions.
#include "check.hpp"

struct Named {
    Named(char name) : life(name) {}
    Named(Named &&) : life('m') {}

    Pinned life;
};

struct Shelf {
    Named items[2];
    int count;
};

template <class T> YC_GENERATOR(int) void bound_to_a_known_type() {
    const Named &kept = Named(T('a'));
    yc_yield(kept.life.number());
}

template <class T> YC_GENERATOR(int) void braces_left_out() {
    Shelf shelf = {T('a'), (yc_yield(1), 'b'), (yc_yield(2), 3)};
    yc_yield(shelf.count);
}

template <class T> YC_GENERATOR(int) void discarded_arm() {
    (void)(sizeof(T) == 0 ? Named{'z'} : Named{T('a')}), yc_yield(1);
}

template <class T> YC_GENERATOR(int) void discarded_pinned() {
    (void)T('a'), yc_yield(1);
}

template <class T> YC_GENERATOR(int) void void_arms() {
    return (void)(T('a') ? (void)(yc_yield(1), 0) : (void)0);
}

template <class T> Named named(T name) {
    return {name};
}

template <class T> YC_GENERATOR(int) void bound_through_a_cast() {
    const auto &kept = static_cast<const Named &>(named(T('a')));
    yc_yield(kept.life.number());
}

YC_GENERATOR(int) static void discarded_copy() {
    Loud original(1);
    (void)(original.value == 1 ? original : (yc_yield(1), Loud(2)));
}

YC_GENERATOR(int) static int three() {
    yc_yield(1);
    return 3;
}

// Each result is stored by the callee, and loaded as a member or a constant.
YC_GENERATOR(int) static void results_in_place() {
    Shelf shelf = {{{'a'}, {'b'}}, three()};
    note(shelf.count);
    const int constant = three();
    const int *address = &constant;
    yc_yield(*address);
}

YC_GENERATOR(int) static Loud loud() {
    yc_yield(1);
    return Loud(2);
}

template <class T> YC_GENERATOR(int) Loud loud_from(T) {
    return loud();
}

template <class T> YC_GENERATOR(int) void bound_to_a_result() {
    Loud &&kept = loud_from(T());
    yc_yield(kept.value);
}

// The exception's memory would leak if it were taken before the suspension.
YC_GENERATOR(int) static void throws_after_suspending() {
    try {
        throw Loud((yc_yield(1), 2));
    } catch (const Loud &caught) {
        note(caught.value);
    }
}

struct Marked {
    Marked(int) { mark("converted"); }
};

template <class T> YC_GENERATOR(int) void converted_among_temporaries() {
    Marked kept = (yc_yield(1), T('a').number());
    (void)kept;
}

int main() {
    GENERATE(bound_to_a_known_type<char>, "+a 1 -a");
    CANCEL_EACH(bound_to_a_known_type<char>, "-a");
    GENERATE(braces_left_out<char>, "+a 1 +b 2 3 -b -a");
    CANCEL_EACH(braces_left_out<char>, "-a, -b -a, -b -a");
    GENERATE(discarded_arm<char>, "+a 1 -a");
    GENERATE(discarded_pinned<Pinned>, "+a 1 -a");
    CANCEL_EACH(discarded_pinned<Pinned>, "-a");
    GENERATE(void_arms<Pinned>, "+a 1 -a");
    GENERATE(bound_through_a_cast<char>, "+a 1 -a");
    GENERATE(discarded_copy, "copy");
    GENERATE(results_in_place, "+a +b 1 3 1 3 -b -a");
    GENERATE(bound_to_a_result<int>, "1 2");
    GENERATE(throws_after_suspending, "1 2");
    CANCEL_EACH(throws_after_suspending, "");
    GENERATE(converted_among_temporaries<Pinned>, "1 +a converted -a");
    return finish();
}
