// The types and ordinary functions that the generated bodies use. Everything they do is logged.
#ifndef OBJECTS_HPP
#define OBJECTS_HPP

#include "trace.hpp"

#include <initializer_list>
#include <type_traits>
#include <utility>

class Logged {
public:
    Logged(const char *event, int value) : identity_(construct(event, value, this)) {}
    Logged(const Logged &) = delete;
    Logged &operator=(const Logged &) = delete;
    ~Logged() {
        log("~");
        identity_.address = nullptr;
    }

    int value() const { return log("use"); }
    int plus(int other) const { return log("plus") + other; }
    int operator[](int other) const { return log("index") + other; }
    int operator<<(const Logged &other) const { return plus(other.value()); }
    explicit operator bool() const { return log("test") % 2 != 0; }
    int change() { return identity_.value = log("change") / 2 + 1; }

protected:
    int log(const char *event) const { return report(event, identity_, this); }

private:
    Identity identity_;
};

struct Pinned : Logged {
    Pinned(int value) : Logged("Pinned", value) {}
    Pinned(const Logged &first, int second) : Pinned(first.plus(second)) {}
};

struct MoveOnly : Logged {
    MoveOnly(int value) : Logged("MoveOnly", value) {}
    MoveOnly(const Logged &first, int second) : MoveOnly(first.plus(second)) {}
    MoveOnly(MoveOnly &&from) : Logged("move", from.change()) {}

    char padding[24] = {};
};

struct Copyable : Logged {
    Copyable() : Logged("default", 0) {}
    Copyable(int value) : Logged("Copyable", value) {}
    Copyable(const Logged &first, int second) : Copyable(first.plus(second)) {}
    Copyable(const Copyable &from) : Logged("copy", from.value()) {}
    Copyable(Copyable &&from) : Logged("move", from.change()) {}
    Copyable &operator=(const Copyable &from) {
        plus(from.value());
        return *this;
    }
};

struct Selector : Logged {
    Selector(int value) : Logged("Selector", value) {}
    operator int() const { return value() % 3; }
};

template <class A, class B> struct Pair {
    A first;
    B second;
};

template <class T> struct Row {
    T items[2];
    int count;
};

template <class A, class B> struct References {
    const A &first;
    int count;
    B &&second;
};

template <class T> class Owner {
public:
    explicit Owner(T *object) : object_(object) {}
    Owner(const Owner &) = delete;
    Owner &operator=(const Owner &) = delete;
    ~Owner() { delete object_; }

    T &operator*() const { return *object_; }

private:
    T *object_;
};

template <class T> class ArrayOwner {
public:
    explicit ArrayOwner(T *objects) : objects_(objects) {}
    ArrayOwner(const ArrayOwner &) = delete;
    ArrayOwner &operator=(const ArrayOwner &) = delete;
    ~ArrayOwner() { delete[] objects_; }

    T &operator[](int index) const { return objects_[index]; }

private:
    T *objects_;
};

// Each access goes through a proxy that lasts to the end of the full-expression, as a lock would.
template <class T> struct Guarded {
    struct Lock {
        MoveOnly mark;
        const T *object;

        const T *operator->() const { return (void)mark.value(), object; }
        int operator=(int value) const { return mark.plus(value); }
        operator int() const { return mark.value(); }
    };

    explicit Guarded(int value) : held(value) {}
    Lock operator->() const { return {{held.value()}, &held}; }
    Lock operator[](int index) const { return {{index}, &held}; }

    T held;
};

// A place to receive into.
static int received;

inline int *inbox(const Logged &key) {
    received = key.value();
    return &received;
}

struct Defaulted : Logged {
    explicit Defaulted(int value, const Pinned &unsaid = Pinned(2))
        : Logged("Defaulted", unsaid.plus(value)) {}
};

// Braces may leave out its last member.
template <class T> struct Partial {
    int count;
    T item;
    Pinned rest{3};
};

// Its first element is made on demand, and its second is a reference.
template <class T> struct TupleLike {
    TupleLike(int value) : held(value) {}

    template <std::size_t Index, std::enable_if_t<Index == 0, int> = 0> T get() const {
        return {note("get0", held.value())};
    }
    template <std::size_t Index, std::enable_if_t<Index == 1, int> = 0> const T &get() const {
        note("get1", held.value());
        return held;
    }

    T held;
};

namespace std {
template <class T> struct tuple_size<TupleLike<T>> : integral_constant<size_t, 2> {};
template <size_t Index, class T>
struct tuple_element<Index, TupleLike<T>> : conditional<Index == 0, T, const T &> {};
} // namespace std

// Two elements, made on demand.
template <class T> struct Range {
    struct Iterator {
        Copyable mark;
        int position;

        T operator*() const { return {mark.plus(position)}; }
        void operator++() { position = note("next", position + 1); }
        bool operator!=(const Iterator &end) const { return note("more", position) < end.position; }
    };

    explicit Range(int value) : mark(value) {}
    Iterator begin() const { return {{mark.value()}, 0}; }
    Iterator end() const { return {{mark.value()}, 2}; }

    Pinned mark;
};

template <class T> T make(int value) {
    return {value};
}

template <class T> const T &same(const T &object) {
    return object;
}

inline int with_default(int value, const Pinned &unsaid = Pinned(0)) {
    return unsaid.value() + value;
}

template <class T> int consume(T object) {
    return object.value();
}

template <class T> int total(std::initializer_list<T> objects) {
    int sum = 0;
    for (const T &object : objects)
        sum += object.value();
    return sum;
}

template <class T> int note_type() {
    return note("type", std::is_lvalue_reference<T>::value +
                            2 * std::is_rvalue_reference<T>::value +
                            4 * std::is_const<std::remove_reference_t<T>>::value);
}

template <class T> int note_category(T &&object) {
    note_type<T &&>();
    return object.value();
}

#endif
