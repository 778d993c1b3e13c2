#include "checkers.h"

#include <cstdint>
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
[[gnu::weak]] void __lsan_register_root_region(const void *, std::size_t);
[[gnu::weak]] void __lsan_unregister_root_region(const void *, std::size_t);
}

namespace yc::runtime::checkers {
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

} // namespace

bool address_sanitizer() {
    return __asan_get_shadow_mapping != nullptr;
}

bool present() {
    return address_sanitizer() || RUNNING_ON_VALGRIND != 0;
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

} // namespace yc::runtime::checkers
