// A guarded stack. Its record lies in the same mapping, just above it.
#pragma once

#include "../hints.h"
#include "../platform/memory.h"

#include <cstddef>

namespace yc::runtime {

struct Engine;
struct Fiber;

constexpr std::size_t cache_line = 64;

struct Stack : StackLimits {
    Engine *engine;  // the thread that may run on it
    Fiber *occupant; // whose bytes are in place
    std::byte *top;  // at the start of a cache line
    std::byte *bottom;
    std::size_t size;  // as asked for
    std::size_t users; // of a shared stack
    const void *kind;  // what shares it: a coroutine's type, or null for plain fibers
    Stack *next;
    unsigned checker_id;
    bool shared;
};

// The size of the stacks to come, in any thread; 0 until it is first needed.
extern std::size_t chosen_stack_size;

std::size_t default_stack_size();
inline bool is_on(const Stack &stack, const void *address) {
    return address >= stack.bottom && address < stack.top;
}
bool in_guard(const Stack &stack, const void *address);

// Null without memory.
Stack *map_stack(Engine &engine, std::size_t size);
void unmap_stack(Stack &stack);

// The stacks of one thread.
class StackStore {
public:
    // Each gives null without memory.
    Stack *take_private(Engine &engine, std::size_t size);
    Stack *take_shared(Engine &engine) {
        if (YC_UNLIKELY(!plain_ ||
                        plain_->size != __atomic_load_n(&chosen_stack_size, __ATOMIC_RELAXED)))
            return plain_ = find_shared(engine);
        plain_->users++;
        return plain_;
    }
    // A stack that only coroutines of this kind share and that none of them is running on. The
    // ordinary functions that a coroutine calls may lend their locals to one that they drive.
    Stack *take_idle_shared(Engine &engine, const void *kind);

    void give_back(Stack &stack) {
        if (stack.shared)
            stack.users--;
        else
            keep_spare(stack);
    }

    [[nodiscard]] bool is_on_shared(const void *address) const;
    [[nodiscard]] bool has_shared_in_use() const;

    // Unmaps the stacks that nothing uses, and tells whether there were any.
    bool unmap_idle();
    // Also drops the pages of shared stacks that deep calls have touched.
    void trim();
    void unmap_all();

private:
    static constexpr std::size_t bucket_count = 61;

    Stack *find_shared(Engine &engine);
    void keep_spare(Stack &stack);

    Stack *plain_ = nullptr; // what take_shared gave last
    Stack *shared_[bucket_count] = {};
    Stack *spare_ = nullptr;
    std::size_t spare_count_ = 0;
};

} // namespace yc::runtime
