// A header is lowered without seeing how its templates will be instantiated, so it claims what it
// counts on. Where the compiler can't prove a claim, yieldc checks it as it lowers the file that
// instantiates the template, and that file does not build unless it has been lowered.
//
//     if (a && wait())
//
// needs
//
//     YC_CLAIM(built_in, (are_scalars<decltype(a), bool>::value), a && wait());
//
// since an overloaded && would have to evaluate both operands. The arguments are the claim, a
// constant that proves it if true, and the expression that yieldc looks at otherwise.
#ifndef YIELDC_CXX_ASSUMPTIONS_HPP
#define YIELDC_CXX_ASSUMPTIONS_HPP

#include "../detail/select.h"
#include "../detail/unlowered.h"
#include "hidden.hpp"

namespace yc {
namespace impl {

enum class claim : unsigned char {
    no_temporaries,    // the expression makes none that would be missed after its statement
    built_in,          // the `&&`, `||` or comma is not overloaded
    primary_template,  // the aggregate has the members that the header saw
    nothing_extended,  // a variable with this initialiser keeps no temporary alive
    no_references,     // the same, going by its type alone
    in_order,          // in this function's braces, no element is read or converted too late
    bound_first,       // the operator binds a reference to the operand that it evaluates first
    calls_function,    // the callee `T::name` is no pointer, which the arguments could change
    nothing_abandoned, // on its stack, no object is without a guard at a suspension
};

inline void assume(claim /*what*/, when<true> /*is_settled*/, bool /*subject*/) {}
YC_REFUSE("yieldc has to check how this file uses a lowered header's template; run the file "
          "through yieldc, and compile the result instead")
void assume(claim what, when<false> is_settled, bool subject) __asm__("yc_source_needs_yieldc");

// Marks the place of an operand that a statement has evaluated already, as a slot's `take` does.
constexpr void ran_early() {}

template <class... T> struct are_scalars : when<true> {};
template <class First, class... Rest>
struct are_scalars<First, Rest...>
    : when<(std::is_scalar<std::decay_t<First>>::value || std::is_void<First>::value) &&
           !std::is_enum<plain<First>>::value && are_scalars<Rest...>::value> {};

template <class T, class = void> struct is_pointer_like : are_scalars<T> {};
template <class T>
struct is_pointer_like<T, decltype((void)std::declval<T>().operator*())> : when<true> {};

// An aggregate with a reference can't be assigned trivially, and a list in one needs inner braces.
template <class Object, bool HasInnerBraces,
          class T = std::remove_cv_t<std::remove_all_extents_t<plain<Object>>>>
struct may_keep_temporaries
    : when<__is_aggregate(T) && (HasInnerBraces || !std::is_trivially_move_assignable<T>::value)> {
};
template <class Object, bool HasInnerBraces, class T>
struct may_keep_temporaries<Object, HasInnerBraces, std::initializer_list<T>> : when<true> {};

template <class T>
using is_object = when<std::is_class<plain<T>>::value || std::is_union<plain<T>>::value>;

// The operations that evaluate one operand first. Each has a `binds` that can be called if it
// surely takes that operand, an object, by reference.
struct member_operator {
    template <class First, class Other> static void binds(int);
};
struct assignment {
    template <class Right, class Left, class T = plain<Left>>
    static auto binds(int)
        -> decltype((void)static_cast<T &(T::*)(const plain<Right> &)>(&T::operator=));
};
struct compound_assignment {};
// One that refuses a const object makes no copy of it.
template <class Shift> struct shift {
    template <class First, class Other>
    static auto binds(int)
        -> decltype(Shift::as_member(std::declval<First>(), std::declval<Other>()));
    template <class First, class Other>
    static auto binds(long) -> std::enable_if_t<
        !std::is_copy_constructible<plain<First>>::value ||
        !decltype(Shift::template takes<const plain<First> &, Other>(0))::value>;
};
struct left {
    template <class A, class B>
    static auto as_member(A &&a, B &&b)
        -> decltype((void)std::forward<A>(a).operator<<(std::forward<B>(b)));
    template <class A, class B>
    static auto takes(int)
        -> decltype((void)(std::declval<A>() << std::declval<B>()), when<true>());
    template <class A, class B> static std::is_void<B> takes(long);
};
struct right {
    template <class A, class B>
    static auto as_member(A &&a, B &&b)
        -> decltype((void)std::forward<A>(a).operator>>(std::forward<B>(b)));
    template <class A, class B>
    static auto takes(int)
        -> decltype((void)(std::declval<A>() >> std::declval<B>()), when<true>());
    template <class A, class B> static std::is_void<B> takes(long);
};
using shift_left = shift<left>;
using shift_right = shift<right>;

template <class First, class Other, class Operation, class = void> struct is_bound : when<false> {};
template <class First, class Other, class Operation>
struct is_bound<First, Other, Operation, decltype(Operation::template binds<First, Other>(0))>
    : when<!std::is_convertible<First, bool>::value> {};

// Whether the operation may convert an object that is no lvalue, as it would a proxy.
template <class First, class Other, class Operation>
using may_convert =
    when<std::is_convertible<First, bool>::value ||
         (std::is_same<Operation, assignment>::value && !std::is_void<Other>::value &&
          !std::is_same<plain<First>, plain<Other>>::value)>;

// How to keep the operand that an operation evaluates first, and whether that is surely right.
template <class First, class Other, class Operation> struct first_operand {
    static constexpr bool is_scalar = std::is_scalar<plain<First>>::value;
    static constexpr bool is_read = is_scalar && !is_object<Other>::value;
    using is_left_alone = std::conditional_t<std::is_lvalue_reference<First>::value,
                                             is_bound<First, Other, Operation>,
                                             when<!may_convert<First, Other, Operation>::value>>;
    static constexpr bool is_settled =
        is_read ||
        (!is_scalar &&
         std::conditional_t<(is_object<First>::value), is_left_alone, when<true>>::value);
    using type = std::conditional_t<is_read || (is_scalar && !std::is_reference<First>::value),
                                    plain<First>, First &&>;
};

// Whether parentheses would initialise its elements in order, as braces do.
template <class T>
using has_elements = when<std::is_array<plain<T>>::value || __is_aggregate(plain<T>)>;

// Whether no namespace could add an overload for these arguments.
template <class... T> struct are_fundamental : when<true> {};
template <class First, class... Rest>
struct are_fundamental<First, Rest...>
    : when<std::is_fundamental<plain<First>>::value && are_fundamental<Rest...>::value> {};

} // namespace impl
} // namespace yc

// A lowered file defines YC_ASSUMPTIONS_CHECKED as `~, true`. The subject is never evaluated.
#define YC_CLAIM(what, proof, ...)                                                                 \
    yc::impl::assume(yc::impl::claim::what,                                                        \
                     yc::impl::when<YC_SECOND_OF(YC_ASSUMPTIONS_CHECKED, proof, ~)>(),             \
                     noexcept(__VA_ARGS__))

#endif
