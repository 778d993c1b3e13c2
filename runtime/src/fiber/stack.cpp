#include "stack.h"

#include "../platform/checkers.h"
#include "../platform/memory.h"
#include "../platform/messages.h"
#include "context.h"
#include "engine.h"

#include <cstdint>
#include <cstdlib>

namespace yc::runtime {
namespace {

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = 1024 * kib;
constexpr bool roomy = sizeof(void *) >= 8;
constexpr std::size_t built_in_size = roomy ? 32 * mib : mib;
constexpr std::size_t smallest_size = 32 * kib;
// A saved stack's length, with its red zones, must fit 32 bits.
constexpr std::size_t largest_size = 2048 * mib;
// Wide, so that a large frame can't step over it.
constexpr std::size_t guard_size = roomy ? mib : 64 * kib;
constexpr std::size_t warm_size = 64 * kib;
constexpr std::size_t most_spares = 16;
constexpr std::size_t most_shared_per_kind = 4;
constexpr std::size_t colours = 48;

std::size_t stacks_mapped = 0;

std::size_t clamp_size(std::size_t size) {
    if (size < smallest_size)
        return smallest_size;
    return size > largest_size ? largest_size : size;
}

// A count of bytes, with an optional K, M or G.
std::size_t size_from_environment() {
    const char *text = std::getenv("YC_STACK_SIZE");
    if (!text || !*text)
        return built_in_size;
    char *suffix = nullptr;
    const unsigned long long count = std::strtoull(text, &suffix, 10);
    std::size_t unit = 1;
    for (std::size_t i = 0; i < 3; i++)
        if (*suffix == "KMG"[i] || *suffix == "kmg"[i])
            unit = kib << (10 * i);
    if (*text < '0' || *text > '9' || count == 0 || suffix[unit > 1 ? 1 : 0] != '\0')
        fatal("yieldc", "YC_STACK_SIZE must be a size such as 65536, 512K or 64M");
    return count > largest_size / unit ? largest_size : clamp_size(count * unit);
}

std::size_t mapping_size(std::size_t size) {
    const std::size_t page = page_size();
    return guard_size + (size + page - 1) / page * page + page;
}

Stack *add_shared(Engine &engine, Stack *&bucket, const void *kind, std::size_t size) {
    Stack *stack = map_stack(engine, size);
    if (!stack)
        return nullptr;
    stack->shared = true;
    stack->users = 1;
    stack->kind = kind;
    stack->next = bucket;
    bucket = stack;
    return stack;
}

// Drops the pages below whatever is in place on the stack.
void discard_unused(const Stack &stack) {
    const Fiber *occupant = stack.occupant;
    if (occupant && occupant->state == FiberState::running)
        return;
    const std::byte *lowest = occupant ? lowest_live_byte(*occupant) : stack.top;
    discard_pages(stack.bottom,
                  static_cast<std::size_t>(lowest - stack.bottom) / page_size() * page_size());
}

} // namespace

std::size_t chosen_stack_size = 0;

std::size_t default_stack_size() {
    std::size_t size = __atomic_load_n(&chosen_stack_size, __ATOMIC_RELAXED);
    if (size == 0) {
        const std::size_t initial = size_from_environment();
        if (__atomic_compare_exchange_n(&chosen_stack_size, &size, initial, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            size = initial;
    }
    return size;
}

bool in_guard(const Stack &stack, const void *address) {
    const auto bottom = reinterpret_cast<std::uintptr_t>(stack.bottom);
    return bottom - reinterpret_cast<std::uintptr_t>(address) - 1 < guard_size;
}

Stack *map_stack(Engine &engine, std::size_t size) {
    const std::size_t total = mapping_size(size);
    StackLimits limits;
    std::byte *pages = map_stack_pages(total, guard_size, limits);
    if (!pages)
        return nullptr;
    // Tops at one offset in their pages would all fall in the same few cache sets.
    const std::size_t colour = __atomic_fetch_add(&stacks_mapped, 1, __ATOMIC_RELAXED) % colours;
    static_assert(sizeof(Stack) <= 2 * cache_line);
    std::byte *top = pages + total - (2 + colour) * cache_line;
    std::byte *bottom = pages + guard_size;
    auto *stack = reinterpret_cast<Stack *>(top);
    *stack = {};
    static_cast<StackLimits &>(*stack) = limits;
    stack->engine = &engine;
    stack->top = top;
    stack->bottom = bottom;
    stack->size = size;
    stack->checker_id = checkers::register_stack(bottom, top);
    return stack;
}

void unmap_stack(Stack &stack) {
    checkers::unregister_stack(stack.checker_id);
    unmap_pages(stack.bottom - guard_size, mapping_size(stack.size));
}

Stack *StackStore::take_private(Engine &engine, std::size_t size) {
    size = size == 0 ? default_stack_size() : clamp_size(size);
    for (Stack **link = &spare_; *link; link = &(*link)->next) {
        Stack *stack = *link;
        if (stack->size == size) {
            *link = stack->next;
            spare_count_--;
            stack->engine = &engine;
            return stack;
        }
    }
    return map_stack(engine, size);
}

Stack *StackStore::find_shared(Engine &engine) {
    const std::size_t size = default_stack_size();
    for (Stack *stack = shared_[0]; stack; stack = stack->next) {
        if (!stack->kind && stack->size == size) {
            stack->users++;
            return stack;
        }
    }
    return add_shared(engine, shared_[0], nullptr, size);
}

Stack *StackStore::take_idle_shared(Engine &engine, const void *kind) {
    const std::size_t size = default_stack_size();
    Stack *&bucket = shared_[reinterpret_cast<std::uintptr_t>(kind) % bucket_count];
    std::size_t busy = 0;
    for (Stack *stack = bucket; stack; stack = stack->next) {
        if (stack->kind != kind || stack->size != size)
            continue;
        if (!stack->occupant || stack->occupant->state != FiberState::running) {
            stack->users++;
            return stack;
        }
        busy++;
    }
    return busy < most_shared_per_kind ? add_shared(engine, bucket, kind, size)
                                       : take_private(engine, size);
}

void StackStore::keep_spare(Stack &stack) {
    if (spare_count_ == most_spares) {
        unmap_stack(stack);
        return;
    }
    // Only the latest spare keeps its deep pages, so that reusing one makes no system call.
    if (spare_ && spare_->size > 2 * warm_size)
        discard_pages(spare_->bottom, (spare_->size / warm_size - 1) * warm_size);
    stack.next = spare_;
    spare_ = &stack;
    spare_count_++;
}

bool StackStore::is_on_shared(const void *address) const {
    for (const Stack *first : shared_)
        for (const Stack *stack = first; stack; stack = stack->next)
            if (is_on(*stack, address))
                return true;
    return false;
}

bool StackStore::has_shared_in_use() const {
    for (const Stack *first : shared_)
        for (const Stack *stack = first; stack; stack = stack->next)
            if (stack->users > 0)
                return true;
    return false;
}

bool StackStore::unmap_idle() {
    bool found = spare_ != nullptr;
    while (Stack *stack = spare_) {
        spare_ = stack->next;
        unmap_stack(*stack);
    }
    spare_count_ = 0;
    plain_ = nullptr;
    for (Stack *&bucket : shared_) {
        Stack **link = &bucket;
        while (Stack *stack = *link) {
            if (stack->users > 0) {
                link = &stack->next;
            } else {
                *link = stack->next;
                unmap_stack(*stack);
                found = true;
            }
        }
    }
    return found;
}

void StackStore::trim() {
    unmap_idle();
    for (const Stack *first : shared_)
        for (const Stack *stack = first; stack; stack = stack->next)
            discard_unused(*stack);
}

void StackStore::unmap_all() {
    for (Stack *first : shared_)
        for (Stack *stack = first; stack; stack = stack->next)
            stack->users = 0;
    unmap_idle();
}

} // namespace yc::runtime

size_t yc_set_stack_size(size_t bytes) {
    using namespace yc::runtime;
    const std::size_t previous = default_stack_size();
    __atomic_store_n(&chosen_stack_size, bytes == 0 ? 0 : clamp_size(bytes), __ATOMIC_RELAXED);
    return previous;
}
