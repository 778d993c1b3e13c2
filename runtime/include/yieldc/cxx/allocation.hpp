// Memory for a frame that its driver does not hold: a generator's, or one from yc_new.
#ifndef YIELDC_CXX_ALLOCATION_HPP
#define YIELDC_CXX_ALLOCATION_HPP

#include "../detail/chain.h"
#include "values.hpp"

namespace yc {
namespace impl {

// Memory for any object of this size. The usual case goes straight to malloc.
template <std::size_t Size, std::size_t Align> struct block {
    alignas(Align) unsigned char bytes[Size];
    bool is_from_malloc;

    // Null without memory.
    YC_INLINED static void *take() {
        bool is_usual = Align <= alignof(std::max_align_t) &&
                        !__atomic_load_n(&yc_user_allocator, __ATOMIC_RELAXED);
        void *memory = YC_EXPECT(is_usual, 1) ? __builtin_malloc(sizeof(block)) : nullptr;
        if (YC_EXPECT(!memory, 0)) { // the library gives back idle stacks before it fails
            is_usual = false;
            memory = from_allocator();
        }
        if (memory)
            (::new (memory) block)->is_from_malloc = is_usual;
        return memory;
    }

private:
    static constexpr yc_type describe() {
        yc_type type{};
        type.size = sizeof(block);
        type.align = alignof(block);
        return type;
    }
    static void *from_allocator() {
        static constexpr yc_type type = describe();
        return yc_allocate(&type);
    }
};

// Makes a T, and frees it again unless it is released.
template <class T> class allocation {
    using block = impl::block<sizeof(T), alignof(T)>;

public:
    allocation() = default;
    allocation(const allocation &) = delete;
    allocation &operator=(const allocation &) = delete;
    YC_INLINED ~allocation() {
        if (object_)
            free(object_);
    }

    // Null without memory.
    YC_INLINED T *construct() {
        void *memory = block::take();
        return object_ = memory ? ::new (memory) T : nullptr;
    }
    YC_INLINED void release() noexcept { object_ = nullptr; }

    static void free(void *object) {
        static_cast<T *>(object)->~T();
        free_memory(object);
    }
    static void free_memory(void *object) {
        const bool is_from_malloc = static_cast<block *>(object)->is_from_malloc;
        YC_EXPECT(is_from_malloc, 1) ? __builtin_free(object) : yc_release(object);
    }

private:
    T *object_ = nullptr;
};

} // namespace impl
} // namespace yc

#endif
