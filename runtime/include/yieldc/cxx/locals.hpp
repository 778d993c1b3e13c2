// The macros that a lowered body declares its variables with.
//
//     std::string label = "ab";
//
// becomes
//
//     YC_LOCAL(label, in_frame, 1, yc_slot_count, std::string){"ab"};
//
// which says that `label` is part 1 of the frame, and lies after the variable `count`. It stands
// for
//
//     using yc_type_of_label = std::string;
//     using yc_at_yc_slot_label = yc::impl::in_frame<yc_type_of_label, yc_at_yc_slot_count, 1>;
//     YC_SLOT(yc_slot_label, yc_ctx);
//     yc_type_of_label &label = *yc_slot_label;
//     if (yc_ctx.fresh())
//         new (yc_slot_label.place()) box<std::string>{"ab"};
//
// A resume passes through all that, and skips only the initialiser. The kind of slot is `in_frame`
// or `tracked` from slots.hpp, or `scalar`, `transient` or `scratch` from scalars.hpp.
//
// An initialiser follows the macro and is never an argument, so that its lines stay its own.
#ifndef YIELDC_CXX_LOCALS_HPP
#define YIELDC_CXX_LOCALS_HPP

#include "scalars.hpp"

namespace yc {
namespace impl {

// What YC_CONSTRUCT makes in a slot of type T. In a template that may be a reference.
template <class T> struct __attribute__((may_alias)) bound : box<T> {
    explicit bound(T object) : box<T>{static_cast<T>(object)} {}
};
template <class T> using constructed = std::conditional_t<std::is_reference<T>::value, bound<T>, T>;

// A const reference binds to a copy of a bit-field, and under GCC of a packed member. Its slot then
// has to hold that copy. Attempt is from YC_TRY_BINDING.
template <class T, class Attempt, class = void>
struct reference_or_copy : tag<std::remove_reference_t<T>> {};
template <class T, class Attempt>
struct reference_or_copy<T, Attempt, decltype(void(std::declval<Attempt>()(never_to_a_copy<T>())))>
    : tag<T> {};

// Takes a variable's place in a constant expression, which can use its type but not its value.
template <class T> union unmade {
    char nothing;
    std::remove_reference_t<T> value;

    constexpr unmade() : nothing() {}
    ~unmade() {}
};
template <class T> unmade<T> stand_in;

} // namespace impl
} // namespace yc

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

// Followed by an initialiser: YC_BUILD(slot){value} copy-initialises, and YC_CONSTRUCT(slot)(a, b)
// calls a constructor. They are macros so that access is checked in the user's own function.
#define YC_BUILD(slot) slot.built() = ::new (slot.place()) typename decltype(slot)::box
#define YC_CONSTRUCT(slot)                                                                         \
    slot.built() = ::new (slot.place()) yc::impl::constructed<typename decltype(slot)::type>

// Declares a function object that can be called only if a reference binds to the member itself.
#define YC_TRY_BINDING(name, ...)                                                                  \
    YC_UNUSED auto name =                                                                          \
        [](auto yc_to) -> decltype(decltype(yc_to)::copy_a_bit_field_or_packed_member_first(       \
                           __VA_ARGS__)) { return {}; }

#define YC_SLOT_FOR(name, kind, number, previous, ...)                                             \
    using yc_type_of_##name = __VA_ARGS__;                                                         \
    using yc_at_yc_slot_##name = yc::impl::kind<yc_type_of_##name, yc_at_##previous, number>;      \
    YC_SLOT(yc_slot_##name, yc_ctx)
#define yc_at_yc_ctx decltype(yc_ctx) // the position before the first
#define YC_BIND(name) YC_UNUSED yc_type_of_##name &name = *yc_slot_##name

// For a variable that later statements build, as when its initialiser suspends.
#define YC_DECLARE_LOCAL(name, ...)                                                                \
    YC_SLOT_FOR(name, __VA_ARGS__);                                                                \
    YC_BIND(name)

// `T name = value;` is YC_LOCAL(name, ...){value};
#define YC_LOCAL(name, ...)                                                                        \
    YC_DECLARE_LOCAL(name, __VA_ARGS__);                                                           \
    if (yc_ctx.fresh())                                                                            \
    YC_BUILD(yc_slot_##name)

// `T name(a, b);` is YC_CONSTRUCT_LOCAL(name, ...)(a, b);
#define YC_CONSTRUCT_LOCAL(name, ...)                                                              \
    YC_DECLARE_LOCAL(name, __VA_ARGS__);                                                           \
    if (yc_ctx.fresh())                                                                            \
    YC_CONSTRUCT(yc_slot_##name)

// `T &name = object;` is YC_REFERENCE(name, ...){object}; YC_BIND(name);
// The name comes last, since only the initialiser says what it refers to.
#define YC_REFERENCE(name, ...)                                                                    \
    YC_SLOT_FOR(name, __VA_ARGS__);                                                                \
    if (yc_ctx.fresh())                                                                            \
    YC_BUILD(yc_slot_##name)

// A scalar parameter that the body changes. `home` refers to the argument in the frame.
#define YC_PARAMETER(name, home)                                                                   \
    yc::impl::mirror<std::remove_reference_t<decltype(home)>> yc_slot_##name(yc_ctx, home);        \
    auto &name = *yc_slot_##name

// NOLINTEND(bugprone-macro-parentheses)

// Around a variable such as an __m128. GCC warns that its slot's type loses the attributes of the
// typedef, which the variable itself keeps.
#define YC_BEGIN_ATTRIBUTES                                                                        \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wignored-attributes\"")
#define YC_END_ATTRIBUTES _Pragma("GCC diagnostic pop")

// Follows each suspension. As the step returns, its slots destroy their objects.
#define YC_IF_CANCELLED_RETURN(status)                                                             \
    if (yc_ctx.cancelled())                                                                        \
    return status

// The context of a coroutine inside another. From this header, it draws no warning that it shadows.
#define YC_INNER_CONTEXT yc_ctx

// After one of the user's labels, the attribute alone would be taken for that label's.
#define YC_FALLTHROUGH                                                                             \
    (void)0;                                                                                       \
    __attribute__((fallthrough))

#endif
