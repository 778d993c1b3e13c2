// Room for the stack bytes of evicted fibers, in size classes.
#pragma once

#include "pool.h"

#include <cstddef>
#include <cstdint>

namespace yc::runtime {

using SizeClass = std::uint8_t;

class SaveStore {
public:
    static constexpr SizeClass no_block = 0;
    static constexpr std::size_t fine_limit = 512;

    // Not a constructor, which at -O0 would need the C++ library to undo it.
    void open();

    // Steps of 16 bytes up to 512, then eight classes to each doubling.
    static constexpr SizeClass class_of(std::size_t size) {
        if (size <= fine_limit)
            return static_cast<SizeClass>((size + fine_step - 1) / fine_step);
        const int doublings = 63 - __builtin_clzll((size - 1) / fine_limit);
        return static_cast<SizeClass>(fine_classes + doublings * per_doubling +
                                      ((size - 1) / (fine_limit / per_doubling) >> doublings) + 1 -
                                      per_doubling);
    }

    static constexpr std::size_t capacity(SizeClass size_class) {
        if (size_class <= fine_classes)
            return size_class * fine_step;
        const std::size_t coarse = size_class - fine_classes;
        return (per_doubling + coarse % per_doubling) *
               ((fine_limit / per_doubling) << (coarse / per_doubling));
    }

    // Null without memory.
    std::byte *allocate(SizeClass size_class);
    void release(std::byte *block, SizeClass size_class);
    void trim();
    void clear();

private:
    static constexpr std::size_t fine_step = 16;
    static constexpr std::size_t fine_classes = fine_limit / fine_step;
    static constexpr std::size_t per_doubling = 8;
    // Blocks above 64 KiB are mapped one by one.
    static constexpr std::size_t pooled_classes = fine_classes + 7 * per_doubling + 1;

    Pool pools_[pooled_classes];
};

} // namespace yc::runtime
