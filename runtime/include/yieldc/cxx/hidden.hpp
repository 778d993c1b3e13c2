// The objects that C++ declares behind range-for, structured bindings and initializer lists. Across
// a suspension they need slots, so generated code has to spell them out:
//
//     for (int x : v)          range_begin(v) and range_end(v), found as the language finds them
//     auto [a, b] = pair;      a copy of type decomposed<...>, and bindings<...> for each `get`
//     f({a, b, wait()})        an array in a slot, and list_over(array)
//     p->f(wait())             the arrows<...> that p goes through
#ifndef YIELDC_CXX_HIDDEN_HPP
#define YIELDC_CXX_HIDDEN_HPP

#include "values.hpp"

#include <initializer_list>

namespace yc {
namespace impl {

template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};

// Hides every begin, end and get but those that an argument's namespace has.
namespace by_argument {

void begin() = delete;
void end() = delete;
template <std::size_t> void get() = delete;

template <class T, std::size_t N> T *range_begin(T (&array)[N], rank<2>) {
    return array;
}
template <class T, std::size_t N> T *range_end(T (&array)[N], rank<2>) {
    return array + N;
}
template <class T, class = decltype(std::declval<T &>().end())>
auto range_begin(T &range, rank<1>) -> decltype(range.begin()) {
    return range.begin();
}
template <class T, class = decltype(std::declval<T &>().begin())>
auto range_end(T &range, rank<1>) -> decltype(range.end()) {
    return range.end();
}
template <class T> auto range_begin(T &range, rank<0>) -> decltype(begin(range)) {
    return begin(range);
}
template <class T> auto range_end(T &range, rank<0>) -> decltype(end(range)) {
    return end(range);
}

template <std::size_t I, class T>
auto tuple_get(T &&whole, rank<1>) -> decltype(std::forward<T>(whole).template get<I>()) {
    return std::forward<T>(whole).template get<I>();
}
template <std::size_t I, class T>
auto tuple_get(T &&whole, rank<0>) -> decltype(get<I>(std::forward<T>(whole))) {
    return get<I>(std::forward<T>(whole));
}

} // namespace by_argument

template <class T> decltype(auto) range_begin(T &range) {
    return by_argument::range_begin(range, rank<2>());
}
template <class T> decltype(auto) range_end(T &range) {
    return by_argument::range_end(range, rank<2>());
}

// Only declared: the array behind `auto list = {a, b}`.
template <class T, std::size_t N> tag<const T[N]> backing_array(const T (&elements)[N]);

// The standard gives no way to make a list over an array of one's own.
template <class T, std::size_t N> std::initializer_list<T> list_over(const T (&array)[N]) {
    struct {
        const T *first;
        std::size_t count;
    } layout{array, N};
    std::initializer_list<T> list;
    static_assert(sizeof list == sizeof layout, "yieldc: an unknown std::initializer_list");
    yc_copy(&list, &layout, sizeof list);
    return list;
}

// All that `object->` goes through: what each operator-> returns, down to a pointer. An object on
// the way may hold a lock for the access, or be what the pointer points into.
template <class Object> using after_arrow = decltype(std::declval<Object>().operator->());
template <class Object, bool = std::is_pointer<std::decay_t<Object>>::value> struct arrows_of;
template <class Object> using arrows = typename arrows_of<Object>::type;

template <class Pointer> struct last_arrow {
    Pointer target;

    Pointer pointer() const { return target; }
};
template <class Object, class Next = after_arrow<Object>,
          bool = std::is_pointer<std::decay_t<Next>>::value>
struct next_arrow : last_arrow<std::decay_t<Next>> {
    next_arrow(Object &&object)
        : last_arrow<std::decay_t<Next>>{std::forward<Object>(object).operator->()} {}
};
template <class Object, class Next> struct next_arrow<Object, Next, false> {
    Next next;
    next_arrow<Next> rest;

    next_arrow(Object &&object)
        : next(std::forward<Object>(object).operator->()), rest(std::forward<Next>(next)) {}
    auto pointer() const { return rest.pointer(); }
};

template <class Object> struct arrows_of<Object, true> : tag<last_arrow<std::decay_t<Object>>> {};
template <class Object> struct arrows_of<Object, false> : tag<next_arrow<Object>> {};

template <class Object> arrows<Object> follow_arrows(Object &&object) {
    return {std::forward<Object>(object)};
}

// What `auto [a, b] = expression` makes a copy of.
template <class Expression>
using decomposed = std::conditional_t<std::is_array<plain<Expression>>::value,
                                      std::remove_reference_t<Expression>, plain<Expression>>;

template <class Box, class Array, std::size_t... I>
Box copy_elements(Array &&array, std::index_sequence<I...>) {
    return {{plain<decltype(*array)>(std::forward<Array>(array)[I])...}};
}
template <class T, class Whole, std::enable_if_t<!std::is_array<T>::value, int> = 0>
box<T> copy_of(Whole &&whole) {
    return {std::forward<Whole>(whole)};
}
template <class T, class Array, std::enable_if_t<std::is_array<T>::value, int> = 0>
box<T> copy_of(Array &&array) {
    return copy_elements<box<T>>(std::forward<Array>(array),
                                 std::make_index_sequence<std::extent<T>::value>());
}

// The result of one call of get.
template <class Whole, std::size_t I> struct binding {
    using element = typename std::tuple_element<I, std::remove_reference_t<Whole>>::type;
    using result = decltype(by_argument::tuple_get<I>(std::declval<Whole>(), rank<1>()));
    using reference =
        std::conditional_t<std::is_lvalue_reference<result>::value, element &, element &&>;

    explicit binding(std::remove_reference_t<Whole> &whole)
        : value(by_argument::tuple_get<I>(static_cast<Whole>(whole), rank<1>())) {}

    storage_for<reference, result> value;
};

template <class Whole, class Indices> struct tuple_bindings;
template <class Whole, std::size_t... I>
struct tuple_bindings<Whole, std::index_sequence<I...>> : binding<Whole, I>... {
    explicit tuple_bindings(std::remove_reference_t<Whole> &whole) : binding<Whole, I>(whole)... {}

    tuple_bindings &view(std::remove_reference_t<Whole> & /*whole*/) { return *this; }
    template <std::size_t Which> typename binding<Whole, Which>::element &get() {
        return this->binding<Whole, Which>::value;
    }
};

template <class Whole> struct direct_bindings {
    explicit direct_bindings(std::remove_reference_t<Whole> & /*whole*/) {}

    Whole &view(std::remove_reference_t<Whole> &whole) { return whole; }
};

template <class Whole, std::size_t Size = std::tuple_size<std::remove_reference_t<Whole>>::value>
tuple_bindings<Whole, std::make_index_sequence<Size>> choose_bindings(rank<1>);
template <class Whole> direct_bindings<Whole> choose_bindings(rank<0>);

// A step binds the names again at each resume, but `get` may be called only once. So it binds them
// to a view that has kept the results. Declared is the type of the hidden variable.
template <class Declared> using bindings = decltype(choose_bindings<Declared &&>(rank<1>()));

} // namespace impl
} // namespace yc

// NOLINTBEGIN(bugprone-std-namespace-modification): these are meant to be specialised
namespace std {

template <class Whole, size_t... I>
struct tuple_size<yc::impl::tuple_bindings<Whole, index_sequence<I...>>>
    : integral_constant<size_t, sizeof...(I)> {};

template <size_t I, class Whole, class Indices>
struct tuple_element<I, yc::impl::tuple_bindings<Whole, Indices>>
    : tuple_element<I, remove_reference_t<Whole>> {};

} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

#endif
