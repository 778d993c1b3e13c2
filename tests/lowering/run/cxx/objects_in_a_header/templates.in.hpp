// Lowered before any instantiation shows which expressions make objects, or convert them.
#ifndef TEMPLATES_HPP
#define TEMPLATES_HPP

#include "check.hpp"

template <class A, class B> struct Both {
    A first;
    B second;
};

template <class T> struct Reference {
    const T &object;
    int count;
};

struct Reader {
    Reader(const Pinned &from, int more) : sum(from.number() + more) {}

    int sum;
};

YC_GENERATOR(int) inline int pass(int value) {
    yc_yield(value);
    return value;
}

template <class T> YC_GENERATOR(int) T made(int value) {
    yc_yield(value);
    return T(value);
}

template <class T> YC_GENERATOR(int) void half_built() {
    T row[] = {{'a'}, {(yc_yield(1), 'b')}};
    Both<T, Both<T, int>> nest = {{'c'}, {{'d'}, pass(2)}};
    yc_yield(row[1].number() + nest.second.second);
}

template <class T> YC_GENERATOR(int) void extended() {
    const T &cast = static_cast<const T &>(T{'a'});
    const auto &member = Both<T, int>{{'b'}, pass(1)}.first;
    Reference<T> holder{T{'c'}, pass(T{'d'}.number())};
    yc_yield(cast.number() + member.number() + holder.object.number());
}

template <class T> YC_GENERATOR(int) void never_moved(bool first) {
    T chosen = first ? made<T>(1) : T(2);
    T row[2] = {made<T>(3), T(pass(4))};
    yc_yield(chosen.value + row[0].value + row[1].value);
}

template <class T> YC_GENERATOR(int) void discarded() {
    (void)T{'a'}, yc_yield(1);
}

struct Marked {
    Marked(int) { mark("converted"); }
};

template <class T> YC_GENERATOR(int) void converted_among_temporaries() {
    Marked kept = (yc_yield(1), T{'a'}.number());
    (void)kept;
}

template <class T, class Look> YC_GENERATOR(int) void converted(T name, Look look) {
    yc_yield(look(name));
}

struct Cursor {
    int count;
    const int *row;
    int slots[2];
    unsigned bits : 3;
};

YC_GENERATOR(int) inline int advance(Cursor &cursor) {
    yc_yield();
    cursor.count++;
    cursor.row++;
    cursor.bits++;
    return 1;
}

template <class T> YC_GENERATOR(int) void in_sequence(T cursor) {
    note(cursor.count << advance(cursor));
    note(cursor.row[advance(cursor)]);
    cursor.slots[advance(cursor)] = cursor.count;
    note(cursor.slots[1]);
    note(cursor.bits << advance(cursor));
    note(*cursor.row << advance(cursor));
}

template <class T> YC_GENERATOR(int) void takes_one_arm() {
    const Pinned &kept = Pinned((pass(1) == 1 ? 'a' : (Pinned{'b'}, char(sizeof(T)))));
    const auto pointer = &Both<T, int>::second;
    const int &member = Both<T, int>{{'c'}, 2}.*pointer;
    yc_yield(kept.number() + member);
}

template <class T> struct Host {
    T member{'a'};

    YC_GENERATOR(int) void reads() { note(Reader{member, pass(member.number())}.sum); }
};

template <class T> struct Guest : Host<T> {
    using Host<T>::reads;

    YC_GENERATOR(int) void visits() { reads(); }
};

#endif
