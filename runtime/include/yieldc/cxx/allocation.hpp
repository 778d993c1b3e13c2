// Memory for a frame that its driver does not hold: a generator's, a task's, or one from yc_new.
#ifndef YIELDC_CXX_ALLOCATION_HPP
#define YIELDC_CXX_ALLOCATION_HPP

#include "../detail/chain.h"
#include "values.hpp"

namespace yc {
namespace impl {

// Memory for any object of this size. The usual case goes straight to malloc.
template <std::size_t Size, std::size_t Align> class heap {
public:
    // Null if there is none.
    YC_INLINED static void *take(bool &is_from_malloc) {
        is_from_malloc = Align <= alignof(std::max_align_t) &&
                         !__atomic_load_n(&yc_user_allocator, __ATOMIC_RELAXED);
        void *bytes = YC_EXPECT(is_from_malloc, 1) ? __builtin_malloc(Size) : nullptr;
        if (YC_EXPECT(!bytes, 0)) { // the library gives back idle stacks before it fails
            is_from_malloc = false;
            bytes = from_allocator();
        }
        return bytes;
    }

private:
    static constexpr yc_type describe() {
        yc_type type{};
        type.size = Size;
        type.align = Align;
        return type;
    }
    static void *from_allocator() {
        static constexpr yc_type type = describe();
        return yc_allocate(&type);
    }
};

inline void give_back(void *bytes, bool is_from_malloc) {
    YC_EXPECT(is_from_malloc, 1) ? __builtin_free(bytes) : yc_release(bytes);
}

// The same, for an object that has no room to remember where its memory came from.
template <std::size_t Size, std::size_t Align> struct block {
    alignas(Align) unsigned char bytes[Size];
    bool is_from_malloc;

    YC_INLINED static void *take() {
        bool is_usual = false;
        void *taken = heap<sizeof(block), alignof(block)>::take(is_usual);
        if (taken)
            (::new (taken) block)->is_from_malloc = is_usual;
        return taken;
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
        impl::give_back(object, static_cast<block *>(object)->is_from_malloc);
    }

private:
    T *object_ = nullptr;
};

} // namespace impl
} // namespace yc

#endif
