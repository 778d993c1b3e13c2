#include "checkers.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_STACK_REGISTER(bottom, top) ((void)(bottom), (void)(top), 0U)
#define VALGRIND_STACK_DEREGISTER(id) (void)(id)
#define VALGRIND_MAKE_MEM_UNDEFINED(begin, size) (void)0
#endif

extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void **, const void *, std::size_t);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void *, const void **, std::size_t *);
[[gnu::weak]] void __asan_get_shadow_mapping(std::size_t *scale, std::size_t *offset);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *, std::size_t);
[[gnu::weak]] void __asan_handle_no_return();
[[gnu::weak]] void *__asan_get_current_fake_stack();
[[gnu::weak]] void *__asan_addr_is_in_fake_stack(void *, void *address, void **begin, void **end);
[[gnu::weak]] void *__tsan_get_current_fiber();
[[gnu::weak]] void *__tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_destroy_fiber(void *);
[[gnu::weak]] void __lsan_register_root_region(const void *, std::size_t);
[[gnu::weak]] void __lsan_unregister_root_region(const void *, std::size_t);
}

namespace yc::runtime::checkers {

struct ShownRange {
    ShownRange *next;
    const void *begin;
    std::size_t size;
};

namespace {

constexpr std::size_t bytes_per_shadow_byte = 8;
constexpr std::size_t red_zone = 128;

std::byte *shadow_of(const std::byte *address) {
    std::size_t scale = 0;
    std::size_t offset = 0;
    __asan_get_shadow_mapping(&scale, &offset);
    return reinterpret_cast<std::byte *>((reinterpret_cast<std::uintptr_t>(address) >> scale) +
                                         offset);
}

// Volatile, or it would become a call to memcpy, which the sanitizer forbids on its shadow.
[[gnu::no_sanitize_address, gnu::noinline]] void
copy_shadow(volatile std::byte *to, const volatile std::byte *from, std::size_t live_size) {
    for (std::size_t i = 0; i < live_size / bytes_per_shadow_byte; i++)
        to[i] = from[i];
}

ShownRange *show(ShownRange *shown, const void *begin, const void *end) {
    auto *range = static_cast<ShownRange *>(std::malloc(sizeof(ShownRange)));
    if (!range)
        return shown;
    const auto size = static_cast<const std::byte *>(end) - static_cast<const std::byte *>(begin);
    *range = {shown, begin, static_cast<std::size_t>(size)};
    add_root(range->begin, range->size);
    return range;
}

} // namespace

bool address_sanitizer() {
    return __asan_get_shadow_mapping != nullptr;
}

bool present() {
    return address_sanitizer() || own_thread_state() || RUNNING_ON_VALGRIND != 0;
}

void add_root(const void *begin, std::size_t size) {
    if (__lsan_register_root_region)
        __lsan_register_root_region(begin, size);
}

void remove_root(const void *begin, std::size_t size) {
    if (__lsan_unregister_root_region)
        __lsan_unregister_root_region(begin, size);
}

void clear_frames(void *begin, std::size_t size) {
    if (address_sanitizer())
        __asan_unpoison_memory_region(begin, size);
}

void abandon_own_frames() {
    if (address_sanitizer())
        __asan_handle_no_return();
}

void allow(void *begin, std::size_t size) {
    clear_frames(begin, size);
    VALGRIND_MAKE_MEM_UNDEFINED(begin, size);
}

// Valgrind's macros drop their arguments on a CPU that it lacks.
unsigned register_stack([[maybe_unused]] std::byte *bottom, [[maybe_unused]] std::byte *top) {
    return VALGRIND_STACK_REGISTER(bottom, top);
}

void unregister_stack([[maybe_unused]] unsigned id) {
    VALGRIND_STACK_DEREGISTER(id);
}

std::size_t saved_size(std::size_t live_size) {
    return live_size + (address_sanitizer() ? live_size / bytes_per_shadow_byte : 0);
}

void save_stack(std::byte *saved, std::byte *live, std::size_t size) {
    if (address_sanitizer())
        copy_shadow(saved + size, shadow_of(live), size);
    clear_frames(live, size);
    std::memcpy(saved, live, size);
}

void restore_stack(std::byte *live, const std::byte *saved, std::size_t size) {
    // Valgrind expects the bytes just below a stack pointer to be addressable.
    allow(live - red_zone, size + red_zone);
    std::memcpy(live, saved, size);
    if (address_sanitizer())
        copy_shadow(shadow_of(live), saved + size, size);
}

[[gnu::no_sanitize_address]] void start_switch(void **fake_stack, const void *bottom,
                                               std::size_t size) {
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(fake_stack, bottom, size);
}

[[gnu::no_sanitize_address]] void finish_switch(void *fake_stack, const void **left_bottom,
                                                std::size_t *left_size) {
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(fake_stack, left_bottom, left_size);
}

// Not inlined, so that its frame lies below all that its caller has stored.
[[gnu::no_sanitize_address, gnu::noinline]] ShownRange *show_own_stack(const std::byte *bottom,
                                                                       const std::byte *top) {
    const auto *here = static_cast<const std::byte *>(__builtin_frame_address(0));
    if (!address_sanitizer() || here < bottom || here >= top)
        return nullptr;
    ShownRange *shown = show(nullptr, here, top);
    void *fake_stack = __asan_get_current_fake_stack();
    // A function keeps the address of its fake frame on the real stack.
    for (const std::byte *word = here; fake_stack && word < top; word += sizeof(void *)) {
        void *begin = nullptr;
        void *end = nullptr;
        void *address = *reinterpret_cast<void *const volatile *>(word);
        if (__asan_addr_is_in_fake_stack(fake_stack, address, &begin, &end) &&
            !(shown && shown->begin == begin))
            shown = show(shown, begin, end);
    }
    return shown;
}

void stop_showing_stack(ShownRange *ranges) {
    while (ShownRange *range = ranges) {
        ranges = range->next;
        remove_root(range->begin, range->size);
        std::free(range);
    }
}

void *own_thread_state() {
    return __tsan_get_current_fiber ? __tsan_get_current_fiber() : nullptr;
}

void *create_thread_state() {
    return __tsan_create_fiber ? __tsan_create_fiber(0) : nullptr;
}

void destroy_thread_state(void *state) {
    if (state)
        __tsan_destroy_fiber(state);
}

} // namespace yc::runtime::checkers
