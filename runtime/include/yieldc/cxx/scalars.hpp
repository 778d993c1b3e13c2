// Slots that keep their value in the step, where it can be in a register. They serve for variables
// whose addresses nothing keeps.
//
//     scalar<int, ...> i(yc_ctx);   // on a resume, loads the value from the frame
//     ++*i;                         // touches no memory
//     return yc_ctx.suspend(...);   // the destructor stores it
#ifndef YIELDC_CXX_SCALARS_HPP
#define YIELDC_CXX_SCALARS_HPP

#include "slots.hpp"

namespace yc {
namespace impl {

// Unless it is Saved, nothing reads it after a suspension.
template <class T, class Key, std::size_t After, int Index, bool Saved> class scalar_slot {
    static constexpr std::size_t align = Saved ? alignof(T) : 1;
    static constexpr std::size_t begin = aligned(After, align);

public:
    using key = Key;
    using type = std::remove_cv_t<T>;
    using unqualified = type;
    using box = impl::box<type>;
    static constexpr std::size_t end = begin + (Saved ? sizeof(T) : 0);
    static_assert(note<part_of<Key, Index>, extent<begin, end, align, may::do_nothing>>::is_taken,
                  "");

    template <class Context>
    explicit scalar_slot(Context &context)
        : home_(context.locals() + begin), suspending_(context.suspending()) {
        if (Saved && !context.fresh())
            __builtin_memcpy(&value_, home_, sizeof(T));
    }
    scalar_slot(const scalar_slot &) = delete;
    scalar_slot &operator=(const scalar_slot &) = delete;
    ~scalar_slot() {
        if (Saved && suspending_)
            __builtin_memcpy(home_, &value_, sizeof(T));
    }

    type &operator*() { return value_.value; }
    type take() { return value_.value; }
    void *place() { return &value_; }
    completion<scalar_slot> built() { return {*this}; }
    void set_built() {}
    void reset() {}

private:
    box value_{};
    unsigned char *home_;
    const bool &suspending_;
};

template <class T, class Previous, int Index, bool Saved>
using scalar_if_so =
    std::conditional_t<std::is_scalar<T>::value,
                       scalar_slot<T, typename Previous::key, Previous::end, Index, Saved>,
                       tracked<T, Previous, Index>>;
template <class T, class Previous, int Index> using scalar = scalar_if_so<T, Previous, Index, true>;
template <class T, class Previous, int Index>
using transient = scalar_if_so<T, Previous, Index, false>;

// A plain array or struct that nothing needs after a suspension. It lies on the native stack.
template <class T, class Previous, int Index>
class scratch : public slot_access<scratch<T, Previous, Index>, T> {
public:
    using key = typename Previous::key;
    static constexpr std::size_t end = Previous::end;

    template <class Context> explicit scratch(Context & /*context*/) {}

    void *place() { return room_.place(); }
    completion<scratch> built() { return {*this}; }
    void set_built() {}

private:
    room<T> room_;
};

// What `scalar` is to a local, for a parameter.
template <class T> class mirror {
    static_assert(std::is_scalar<T>::value,
                  "yieldc: lower this template again, with all its uses in sight");

public:
    template <class Context>
    mirror(Context &context, T &home)
        : value_(home), home_(home), suspending_(context.suspending()) {}
    mirror(const mirror &) = delete;
    mirror &operator=(const mirror &) = delete;
    ~mirror() {
        if (suspending_)
            const_cast<std::remove_cv_t<T> &>(home_) = value_;
    }

    T &operator*() { return value_; }

private:
    T value_;
    T &home_;
    const bool &suspending_;
};

} // namespace impl
} // namespace yc

#endif
