// Lets yieldc read the layout of frames for its reports. It parses its own output a second time,
// with a call of `probe` in each function, and looks for the instantiations of these classes.
#ifndef YIELDC_CXX_PROBE_HPP
#define YIELDC_CXX_PROBE_HPP

#include "driven.hpp"

namespace yc {
namespace impl {

template <int Coroutine, std::size_t FrameBytes, std::size_t LocalsOffset,
          std::size_t AllocatedBytes, std::size_t AllocatedAlign>
struct measured_frame {};
template <int Coroutine, std::size_t FrameBytes, int Part, std::size_t Offset, std::size_t Bytes>
struct measured_part {};

template <class Activation, class = decltype(&Activation::bytes)>
constexpr std::size_t offset_of_locals(int) {
    return __builtin_offsetof(Activation, bytes);
}
template <class Activation> constexpr std::size_t offset_of_locals(...) {
    return 0;
}

template <class Key, int Coroutine, int Part> void probe_part() {
    using part = extent_of<Key, Part>;
    measured_part<Coroutine, sizeof(driven<definition_of<Key>>), Part, part::begin,
                  part::end - part::begin>();
}

template <class Key, int Coroutine, int... Part> void probe(std::integer_sequence<int, Part...>) {
    using definition = definition_of<Key>;
    measured_frame<Coroutine, sizeof(driven<definition>),
                   offset_of_locals<typename definition::activation>(0),
                   sizeof(allocated_frame<definition>), alignof(allocated_frame<definition>)>();
    (void)in_order{0, (probe_part<Key, Coroutine, Part>(), 0)...};
}

} // namespace impl
} // namespace yc

#endif
