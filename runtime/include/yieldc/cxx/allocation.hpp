// Memory for a frame that its driver does not hold: a generator's, or one from yc_new.
#ifndef YIELDC_CXX_ALLOCATION_HPP
#define YIELDC_CXX_ALLOCATION_HPP

#include "../detail/chain.h"
#include "values.hpp"

namespace yc {
namespace impl {

// Makes a T, and frees it again unless it is released. The usual case goes straight to malloc.
template <class T> class allocation {
    struct block {
        room<T> object;
        bool is_from_malloc;
    };

public:
    allocation() = default;
    allocation(const allocation &) = delete;
    allocation &operator=(const allocation &) = delete;
    ~allocation() {
        if (object_)
            free(object_);
    }

    // Null without memory.
    T *construct() {
        bool is_usual = alignof(T) <= alignof(std::max_align_t) &&
                        !__atomic_load_n(&yc_user_allocator, __ATOMIC_RELAXED);
        void *memory = YC_EXPECT(is_usual, 1) ? __builtin_malloc(sizeof(block)) : nullptr;
        if (YC_EXPECT(!memory, 0)) { // the library gives back idle stacks before it fails
            is_usual = false;
            memory = from_allocator();
        }
        if (!memory)
            return nullptr;
        block *made = ::new (memory) block;
        made->is_from_malloc = is_usual;
        return object_ = ::new (made->object.place()) T;
    }
    void release() { object_ = nullptr; }

    static void free(void *object) {
        const bool is_from_malloc = static_cast<block *>(object)->is_from_malloc;
        static_cast<T *>(object)->~T();
        YC_EXPECT(is_from_malloc, 1) ? __builtin_free(object) : yc_release(object);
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

    T *object_ = nullptr;
};

} // namespace impl
} // namespace yc

#endif
