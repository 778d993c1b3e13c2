// What the scheduler's dump and the gdb script learn about a coroutine.
//
// Its function notes a *label*, a local class that knows its name:
//
//     YC_LABEL(yc_context::key, count_1A2B3C4D, "count");
//
// A frame's locals are raw bytes, so a debugger can't see into it. Its type therefore has an empty
// base, `described`, whose template arguments give the label, and each part's offset and type. That
// costs no code or data. The string yc_map_count_1A2B3C4D, at the end of the file, says which parts
// are in use in each state and what they are called; see tool/cxx/emit/debug_map.h.
#ifndef YIELDC_CXX_DESCRIPTION_HPP
#define YIELDC_CXX_DESCRIPTION_HPP

#include "../detail/checks.h"
#include "notes.hpp"

namespace yc {
namespace impl {

struct unlabelled {
    static constexpr const char *name() { return YC_CXX_COROUTINE; }
};

template <class Key> struct label_for {}; // the subject of a note
template <class Key> using label_of = noted<label_for<Key>, unlabelled>;

// The lists are the parameters of function types, since gdb can't read a pack.
template <class Label, class Offsets = void(), class Objects = void()> struct described {};

// An array can't be empty, so each bound is one more than the offset.
template <std::size_t Offset> using offset_as_bound = char (*)[Offset + 1];
template <class Label, class... Extents>
using described_with =
    described<Label, void(offset_as_bound<Extents::begin>...), void(typename Extents::object *...)>;

// The key of a coroutine in another file leads to its yc_type.
template <class Key> auto name_of(int) -> decltype(+Key::type()->name) {
    return Key::type()->name;
}
template <class Key> const char *name_of(...) {
    return label_of<Key>::name();
}

} // namespace impl
} // namespace yc

// GCC describes a step inside the function around it. That function is never compiled, so gdb would
// skip it, and know none of the step's variables. It does read a step that is inlined in its
// caller.
#if defined(__clang__) || defined(__OPTIMIZE__)
#define YC_STEP
#else
#define YC_STEP __attribute__((always_inline))
#endif

// Each compiler takes a lambda's attributes on only one side of its noexcept.
#ifdef __clang__
#define YC_BEFORE_NOEXCEPT(...) __VA_ARGS__
#define YC_AFTER_NOEXCEPT(...)
#else
#define YC_BEFORE_NOEXCEPT(...)
#define YC_AFTER_NOEXCEPT(...) __VA_ARGS__
#endif

#define YC_LABEL(key, id, text)                                                                    \
    struct yc_label_##id {                                                                         \
        YC_UNUSED static constexpr const char *name() {                                            \
            return text;                                                                           \
        }                                                                                          \
    };                                                                                             \
    static_assert(yc::impl::note<yc::impl::label_for<key>, yc_label_##id>::is_taken, "")

#endif
