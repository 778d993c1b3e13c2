// What a template leaves to the compiler, since it depends on types that yieldc could not see:
// whether a value is built in its destination, and whether an argument needs a temporary.
//
// In `T value = fetch();` the result should be built right in `value` if it is a T, and otherwise
// be converted from a temporary. A *stage* is a stand-in for whichever slot applies:
//
//     auto yc_stage = staging<Result>(yc_temporary, yc_slot_value);
//     ...the call, which builds its result in yc_stage...
//     YC_UNSTAGE(yc_stage);   // converts, or does nothing
#ifndef YIELDC_CXX_DEPENDENT_HPP
#define YIELDC_CXX_DEPENDENT_HPP

#include "record.hpp"
#include "slots.hpp"

namespace yc {
namespace impl {

template <class Value, class Target>
using is_like = std::is_same<std::remove_cv_t<Value>, std::remove_cv_t<Target>>;
template <class Value, class Target>
using unless_same = std::conditional_t<is_like<Value, Target>::value, void, Value>;

// Stands for the target if a Value can be built there, and otherwise for the temporary.
template <class Value, class Temporary, class Target,
          bool = is_like<Value, typename Target::type>::value>
class stage : public slot_access<stage<Value, Temporary, Target>, Value> {
public:
    using target = typename Target::unqualified;

    stage(Temporary & /*temporary*/, Target &slot) : target_(slot) {}

    void *place() { return target_.place(); }
    completion<stage> built() { return {*this}; }
    void set_built() { target_.set_built(); }
    template <class Convert> void unstage(Convert /*convert*/) {}

private:
    Target &target_;
};

template <class Value, class Temporary, class Target>
class stage<Value, Temporary, Target, false>
    : public slot_access<stage<Value, Temporary, Target>, Value> {
public:
    using target = typename Target::unqualified;

    stage(Temporary &temporary, Target &slot) : temporary_(temporary), target_(slot) {}

    void *place() { return temporary_.place(); }
    completion<stage> built() { return {*this}; }
    void set_built() { temporary_.set_built(); }
    template <class Convert> void unstage(Convert convert) {
        impl::build_by(target_, [&]() -> target { return convert(temporary_.take()); });
    }

private:
    Temporary &temporary_;
    Target &target_;
};

template <class Value, class Temporary, class Target>
stage<Value, Temporary, Target> staging(Temporary &temporary, Target &target) {
    return {temporary, target};
}

// An element that is built before its whole, in a slot that can't name the element's type.
struct any_part {
    void *object;
    void (*destroy)(void *object);

    ~any_part() { destroy(object); }
};

template <class Slot, class T> class element_stage : public slot_access<element_stage<Slot, T>, T> {
public:
    element_stage(Slot &owner, T &object) : owner_(owner), object_(object) {}

    void *place() { return impl::untyped(impl::address_of(object_)); }
    completion<element_stage> built() { return {*this}; }
    void set_built() {
        owner_.built() = ::new (owner_.place())
            any_part{place(), [](void *object) { static_cast<box<T> *>(object)->~box(); }};
    }

private:
    Slot &owner_;
    T &object_;
};

template <class Slot, class T> element_stage<Slot, T> staging_element(Slot &owner, T &object) {
    return {owner, object};
}

template <class Member> struct separate_member : tag<Member> {
    static_assert(!std::is_reference<Member>::value,
                  "yieldc: this aggregate holds a reference; give its elements variables");
};

template <class T> struct must_move {
    static_assert(!std::is_class<T>::value ||
                      std::is_move_constructible<std::remove_cv_t<T>>::value,
                  "yieldc: before C++17, this T(a) would have to be moved; write T{a}");
};

// The signature of a function or function object that has just one.
template <class Object, class = void> struct sole_parameters : tag<void> {};
template <class Object>
struct sole_parameters<Object, decltype((void)impl::signature_of(&Object::operator()))>
    : tag<typename signature_for<decltype(&Object::operator())>::parameters> {};
template <class Pointer>
struct sole_parameters<Pointer *, decltype((void)impl::signature_of(std::declval<Pointer *>()))>
    : tag<typename signature_for<Pointer *>::parameters> {};

template <class Parameters, std::size_t I> struct nth_or_void : tag<void> {
    static constexpr bool is_end = false;
};
template <> struct nth_or_void<list<>, 0> : tag<void> {
    static constexpr bool is_end = true;
};
template <class First, class... Rest> struct nth_or_void<list<First, Rest...>, 0> : tag<First> {
    static constexpr bool is_end = false;
};
template <class First, class... Rest, std::size_t I>
struct nth_or_void<list<First, Rest...>, I> : nth_or_void<list<Rest...>, I - 1> {};

template <class Object, std::size_t I>
using parameter_at = nth_or_void<typename sole_parameters<std::decay_t<Object>>::type, I>;
template <class Object, std::size_t I>
using parameter_of_object = typename parameter_at<Object, I>::type;
template <class Object, std::size_t Count> using takes = when<parameter_at<Object, Count>::is_end>;

// The temporary that a parameter would bind for this argument, or void.
template <class Parameter, class Argument, bool = std::is_reference<Parameter>::value>
struct conversion_for : tag<void> {};
template <class Parameter, class Argument>
struct conversion_for<Parameter, Argument, true>
    : std::conditional<storage<Parameter, Argument &&>::binds, void,
                       std::remove_reference_t<Parameter>> {};
template <class Parameter, class Argument>
using conversion = typename conversion_for<Parameter, Argument>::type;

template <class Slot>
using if_empty = std::enable_if_t<std::is_void<typename Slot::type>::value, int>;
template <class Slot>
using if_filled = std::enable_if_t<!std::is_void<typename Slot::type>::value, int>;

template <class Slot, class T, if_empty<Slot> = 0> void convert(Slot & /*slot*/, T && /*value*/) {}
template <class Slot, class T, if_filled<Slot> = 0> void convert(Slot &slot, T &&value) {
    impl::build_by(slot, [&]() -> typename Slot::unqualified { return std::forward<T>(value); });
}
template <class Slot, class T, if_empty<Slot> = 0> T &&converted_or(Slot & /*slot*/, T &&value) {
    return std::forward<T>(value);
}
template <class Slot, class T, if_filled<Slot> = 0>
typename Slot::type &&converted_or(Slot &slot, T && /*value*/) {
    return slot.take();
}

// `object.f(wait())` has to read `f` first if that is a pointer to a function. A *reader* is a
// lambda that gives such a member, and can't be called for any other.
template <class Member>
using function_pointer =
    std::enable_if_t<std::is_pointer<plain<Member>>::value &&
                         std::is_function<std::remove_pointer_t<plain<Member>>>::value,
                     plain<Member>>;
template <class Reader, class Object, class = void> struct reading : tag<int> {
    template <class Copy> using kept_in = void;
    template <class Copy> static int read(Reader & /*reader*/, Object && /*object*/) { return 0; }
};
template <class Reader, class Object>
struct reading<Reader, Object, decltype((void)std::declval<Reader &>()(std::declval<Object>()))>
    : tag<decltype(std::declval<Reader &>()(std::declval<Object>()))> {
    template <class Copy> using kept_in = Copy;
    template <class Copy> static Copy read(Reader &reader, Object &&object) {
        return {reader(std::forward<Object>(object))};
    }
};

// Whether a YC_POINTER_TEST holds for the class `T` of `int T::*`, which needs no `typename`.
template <class Test, class Scope, class = void> struct passes : when<false> {};
template <class Test, class T>
struct passes<Test, int T::*, decltype(std::declval<Test &>()(std::declval<T *>()))> : when<true> {
};
template <class Member, class = function_pointer<Member>>
using if_changing_pointer = std::enable_if_t<!std::is_const<Member>::value>;

// What a reference's slot holds for `const T &name{value};`: the value itself, or a T made of it.
template <class Stored, class T, std::enable_if_t<std::is_reference<Stored>::value, int> = 0>
T &&from_braces(T &&value) {
    return std::forward<T>(value);
}
template <class Stored, class T, std::enable_if_t<!std::is_reference<Stored>::value, int> = 0>
std::remove_cv_t<Stored> from_braces(T &&value) {
    return std::remove_cv_t<Stored>{std::forward<T>(value)};
}

} // namespace impl
} // namespace yc

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
// The lambda has the access of the user's function, and is compiled only if it is needed.
#define YC_UNSTAGE(stage)                                                                          \
    stage.unstage([](auto &&yc_from) -> typename decltype(stage)::target {                         \
        return static_cast<decltype(yc_from)>(yc_from);                                            \
    })
#define YC_MEMBER_TYPE(access, ...)                                                                \
    typename yc::impl::separate_member<decltype(std::declval<__VA_ARGS__ &>() access)>::type
#define YC_IS_REFERENCE(...) std::is_reference<decltype(__VA_ARGS__)>::value
// Declares a reader, and `reader_copy`: a struct with a member of the same name, or void.
#define YC_CALLEE_READER(reader, member, ...)                                                      \
    auto reader = [](auto &&yc_owner) -> yc::impl::function_pointer<decltype(yc_owner.member)> {   \
        return yc_owner.member;                                                                    \
    };                                                                                             \
    using reader##_use = yc::impl::reading<decltype(reader), __VA_ARGS__>;                         \
    struct reader##_struct {                                                                       \
        typename reader##_use::type member;                                                        \
    };                                                                                             \
    using reader##_copy = typename reader##_use::template kept_in<reader##_struct>
#define YC_READ_CALLEE(reader, ...) reader##_use::template read<reader##_copy>(reader, __VA_ARGS__)
// Declares a lambda that takes a class in which this member is a changeable pointer to a function.
#define YC_POINTER_TEST(name, ...)                                                                 \
    YC_UNUSED auto name =                                                                          \
        [](auto *yc_owner) -> yc::impl::if_changing_pointer<decltype(yc_owner->__VA_ARGS__)> {     \
        (void)yc_owner;                                                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)

#endif
