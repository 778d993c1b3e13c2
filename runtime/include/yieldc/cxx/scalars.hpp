// Slots that keep their value in the step, where it can be in a register. They serve for variables
// whose addresses nothing keeps.
//
//     YC_SLOT(i, yc_ctx);           // on a resume, loads the value from the frame
//     ++*i;                         // touches no memory
//     return yc_ctx.suspend(...);   // the destructor stores it
#ifndef YIELDC_CXX_SCALARS_HPP
#define YIELDC_CXX_SCALARS_HPP

#include "slots.hpp"

namespace yc {
namespace impl {

// As Clang counts them: std::is_scalar may leave out _Complex, __int128 and other extensions.
template <class T>
struct is_scalar
    : when<std::is_scalar<T>::value || (std::is_object<T>::value && !std::is_class<T>::value &&
                                        !std::is_union<T>::value && !std::is_array<T>::value)> {};

// For a variable that nothing reads after a suspension.
template <class T> class transient_slot {
public:
    using type = T;
    using unqualified = T;
    using box = impl::box<T>;

    template <class... Context>
    transient_slot(step_context<Context...> & /*context*/, std::size_t /*begin*/) noexcept {}
    transient_slot(const transient_slot &) = delete;
    transient_slot &operator=(const transient_slot &) = delete;

    T &operator*() noexcept { return value_.value; }
    T take() noexcept { return value_.value; }
    void *place() noexcept { return &value_; }
    completion<transient_slot> built() noexcept { return {*this}; }
    void set_built() noexcept {}
    void reset() noexcept {}

private:
    box value_{};
};

template <class T> class scalar_slot : public transient_slot<T> {
public:
    template <class... Context>
    YC_INLINED scalar_slot(step_context<Context...> &context, std::size_t begin) noexcept
        : transient_slot<T>(context, begin), home_(context.locals() + begin),
          suspending_(context.suspending()) {
        if (!context.fresh())
            __builtin_memcpy(this->place(), home_, sizeof(T));
    }
    YC_INLINED ~scalar_slot() {
        if (suspending_)
            __builtin_memcpy(home_, this->place(), sizeof(T));
    }

private:
    unsigned char *home_;
    const bool &suspending_;
};

template <class T, std::size_t After> struct scalar_extent : object_extent<T, After, false, 1> {
    using slot = scalar_slot<std::remove_cv_t<T>>;
};

// The position of a slot that takes none of the frame's bytes, and so no note.
template <class Slot, class Key, std::size_t After> struct outside_frame {
    using key = Key;
    using slot = Slot;
    static constexpr std::size_t begin = After;
    static constexpr std::size_t end = After;
};

// In a template, T may turn out to be no scalar.
template <class T, class Previous, int Index> struct place_scalar {
    using type = position<std::conditional_t<is_scalar<T>::value, scalar_extent<T, Previous::end>,
                                             object_extent<T, Previous::end, true, 1>>,
                          typename Previous::key, Index>;
};
template <class T, class Previous, int Index>
using scalar = typename place_scalar<T, Previous, Index>::type;
template <class T, class Previous, int Index> struct place_transient {
    using type = std::conditional_t<
        is_scalar<T>::value,
        outside_frame<transient_slot<std::remove_cv_t<T>>, typename Previous::key, Previous::end>,
        tracked<T, Previous, Index>>;
};
template <class T, class Previous, int Index>
using transient = typename place_transient<T, Previous, Index>::type;

// A plain array or struct that nothing needs after a suspension. It lies on the native stack.
template <class T> class scratch_slot : public slot_access<scratch_slot<T>, T> {
public:
    template <class... Context>
    scratch_slot(step_context<Context...> & /*context*/, std::size_t /*begin*/) noexcept {}

    void *place() noexcept { return room_.place(); }
    completion<scratch_slot> built() noexcept { return {*this}; }
    void set_built() noexcept {}

private:
    room<T> room_;
};
template <class T, class Previous, int Index> struct place_scratch {
    using type = outside_frame<scratch_slot<T>, typename Previous::key, Previous::end>;
};
template <class T, class Previous, int Index>
using scratch = typename place_scratch<T, Previous, Index>::type;

// What `scalar` is to a local, for a parameter.
template <class T> class mirror {
    static_assert(is_scalar<T>::value,
                  "yieldc: lower this template again, with all its uses in sight");

public:
    template <class... Context>
    mirror(step_context<Context...> &context, T &home) noexcept
        : value_(home), home_(home), suspending_(context.suspending()) {}
    mirror(const mirror &) = delete;
    mirror &operator=(const mirror &) = delete;
    YC_INLINED ~mirror() {
        if (suspending_)
            const_cast<std::remove_cv_t<T> &>(home_) = value_;
    }

    T &operator*() noexcept { return value_; }

private:
    T value_;
    T &home_;
    const bool &suspending_;
};

} // namespace impl
} // namespace yc

#endif
