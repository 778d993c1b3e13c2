// How values are stored in a frame, and how they pass between frames.
#ifndef YIELDC_CXX_VALUES_HPP
#define YIELDC_CXX_VALUES_HPP

#include "../detail/support.h"
#include "signature.hpp"

#include <new>

// For a small function of which there are many instantiations, or many calls. Inlining it at once
// saves optimising it alone, and keeps a step's locals out of memory. Unoptimised code compiles
// faster with a call. GCC would refuse a caller for another `target("arch=...")`, so a file
// that names targets says so.
#if defined(__OPTIMIZE__) && (defined(__clang__) || !defined(YC_NAMES_TARGETS))
#define YC_INLINED __attribute__((always_inline))
#else
#define YC_INLINED
#endif

namespace yc {
namespace impl {

template <bool Value> using when = std::integral_constant<bool, Value>;

// Ignores any operator&, and takes an xvalue too.
template <class T> constexpr std::remove_reference_t<T> *address_of(T &&object) {
    return __builtin_addressof(object);
}

inline void *untyped(const volatile void *pointer) {
    return const_cast<void *>(pointer);
}

// Gives arrays and references one syntax for construction and destruction. A box may lie over a
// member of the user's struct, or over a box of const T, which the optimiser would take for
// unrelated but for may_alias.
template <class T> struct __attribute__((may_alias)) box {
    T value;
};
template <> struct box<void> {};

// Room for a T, whose life its owner begins and ends.
template <class T> struct room {
    alignas(box<T>) unsigned char bytes[sizeof(box<T>)];

    void *place() { return bytes; }
    box<T> &get() { return *static_cast<box<T> *>(place()); }
    void destroy() { get().~box(); }
};

// Whether a copy of a T can't be told from the original.
template <class T>
struct is_plain
    : when<std::is_trivially_copyable<T>::value && std::is_trivially_destructible<T>::value &&
           std::is_trivially_copy_constructible<T>::value> {};
template <class T> struct is_plain<T &> : when<false> {};
template <class T> struct is_plain<T &&> : when<false> {};
template <> struct is_plain<void> : when<true> {};

// A T between two frames: a plain value itself, as in C, and anything else by its address.
template <class T, bool = is_plain<T>::value> struct wire {
    using passed = T;
    room<std::remove_cv_t<T>> value;

    void set(const T &from) { ::new (value.place()) std::remove_cv_t<T>(from); }
    T &get() { return value.get().value; }
};
template <class T> struct wire<T, false> {
    using passed = T &&;
    std::remove_reference_t<T> *value;

    void set(std::remove_reference_t<T> &from) { value = impl::address_of(from); }
    std::remove_reference_t<T> &get() { return *value; }
};
template <> struct wire<void, true> {};

template <class T> using passed = typename wire<T>::passed;

// Stands for an initialiser that has no type: braces, or several arguments.
struct untyped_initializer {};

// What has to be stored when a variable or parameter of type T is initialised from an expression
// with this decltype: a T, or the temporary that a reference would bind to.
template <class T, class Expression> struct storage {
    using referent = std::remove_reference_t<T>;
    static constexpr bool is_related =
        std::is_convertible<std::remove_reference_t<Expression> *, referent *>::value;
    // Nothing binds a temporary to a volatile reference.
    static constexpr bool binds =
        is_related ? std::is_reference<Expression>::value
                   : std::is_lvalue_reference<T>::value &&
                         std::is_convertible<Expression, volatile referent &>::value;
    using type = std::conditional_t<binds, T, std::conditional_t<is_related, Expression, referent>>;
};
template <class T, class Expression>
using storage_for =
    typename std::conditional_t<std::is_reference<T>::value, storage<T, Expression>, tag<T>>::type;

// The same where the expression's value is already held. An object of the right type is not moved.
template <class T, class Expression>
using storage_after = std::conditional_t<std::is_same<plain<T>, Expression>::value &&
                                             !std::is_reference<T>::value && !is_plain<T>::value,
                                         Expression &&, storage_for<T, Expression &&>>;

// Gives T, but does not compile if T is a reference that would bind to a hidden copy of a member.
template <class T> struct never_to_a_copy {
    static tag<T> copy_a_bit_field_or_packed_member_first(...);
};
template <class T> struct never_to_a_copy<T &> {
    static tag<T &> copy_a_bit_field_or_packed_member_first(const volatile T &);
    static tag<T &> copy_a_bit_field_or_packed_member_first(const volatile T &&);
};

// What `auto` stands for, under this many `*`, in a declaration of a reference or of an object.
template <class T, int Pointers>
struct pointee : pointee<std::remove_pointer_t<T>, Pointers - 1> {};
template <class T> struct pointee<T, 0> : tag<T> {};
template <class Expression, int Pointers = 0>
using auto_object = typename pointee<std::decay_t<Expression>, Pointers>::type;
template <class Expression, int Pointers = 0>
using auto_reference = typename pointee<std::remove_reference_t<Expression>, Pointers>::type;

// `return variable;` moves if it can.
template <class Result, class Declared, class T,
          bool = !std::is_lvalue_reference<Declared>::value &&
                 !std::is_lvalue_reference<Result>::value &&
                 std::is_convertible<T &&, Result>::value>
struct returned_as : tag<T &&> {};
template <class Result, class Declared, class T>
struct returned_as<Result, Declared, T, false> : tag<T &> {};

template <class Result, class Declared, class T>
typename returned_as<Result, Declared, T>::type returned(T &variable) {
    return static_cast<typename returned_as<Result, Declared, T>::type>(variable);
}

// Direct initialisation would also consider explicit conversions.
template <class T> T converted(typename tag<T>::type value) {
    return value;
}

// Never called. It settles a deduced return type before the body names its own function.
template <class T>
std::conditional_t<std::is_class<T>::value, T, std::remove_cv_t<T>> as_if_returning() {
    __builtin_trap();
}

// The type of `T name[] = {...}`.
template <class Array, std::size_t Count> using sized = std::remove_extent_t<Array>[Count];

// One of several members, which takes no room if it is empty.
template <std::size_t I, class T, bool = std::is_empty<T>::value> struct member {
    T held;

    T &get() { return held; }
};
template <std::size_t I, class T> struct member<I, T, true> : private T {
    T &get() { return *this; }
};

template <std::size_t I, class T, bool IsEmpty> T &member_at(member<I, T, IsEmpty> &whole) {
    return whole.get();
}

template <int Unique> struct nothing {};

// Expands a pack of expressions in order: in_order{0, (expression, 0)...}.
using in_order = int[];

} // namespace impl
} // namespace yc

#endif
