// Lets yieldc read the layout of frames for its reports, from a second parse of its output.
#ifndef YIELDC_CXX_PROBE_HPP
#define YIELDC_CXX_PROBE_HPP

#include "driven.hpp"

namespace yc {
namespace impl {

// Part is -1 for the start of the locals, and -2 for the alignment and size of an allocated frame.
template <int Coroutine, int Part, std::size_t Offset, std::size_t Bytes, std::size_t FrameBytes>
struct measured {};

template <class Activation, class = decltype(&Activation::bytes)>
constexpr std::size_t offset_of_locals(int) {
    return __builtin_offsetof(Activation, bytes);
}
template <class Activation> constexpr std::size_t offset_of_locals(...) {
    return 0;
}

template <class Key, int Coroutine, int Part> void probe_part() {
    using part = noted<part_of<Key, Part>, extent<0, 0, 1, false>>;
    measured<Coroutine, Part, part::begin, part::measure().size - part::begin,
             sizeof(driven<definition_of<Key>>)>();
}

template <class Key, int Coroutine, int... Part> void probe(std::integer_sequence<int, Part...>) {
    using definition = definition_of<Key>;
    measured<Coroutine, -1, offset_of_locals<typename definition::activation>(0), 0,
             sizeof(driven<definition>)>();
    measured<Coroutine, -2, alignof(allocated_frame<definition>),
             sizeof(allocated_frame<definition>), sizeof(driven<definition>)>();
    (void)in_order{0, (probe_part<Key, Coroutine, Part>(), 0)...};
}

} // namespace impl
} // namespace yc

#endif
