// Blocks of one size, cut from slabs that go back to the system when they empty.
#pragma once

#include "../hints.h"

#include <cstddef>
#include <cstdint>

namespace yc::runtime {

class Pool {
public:
    explicit Pool(std::size_t block_size = 0) noexcept : block_size_(block_size) {}

    // Null without memory.
    void *allocate() {
        Slab *slab = open_;
        if (YC_UNLIKELY(!slab || !slab->free))
            return allocate_unused();
        FreeBlock *block = slab->free;
        slab->free = block->next;
        slab->live++;
        return block;
    }

    // Overwrites only the block's first word.
    void release(void *block) {
        auto *bytes = static_cast<std::byte *>(block);
        Slab &slab =
            *reinterpret_cast<Slab *>(bytes - reinterpret_cast<std::uintptr_t>(block) % slab_size);
        auto *freed = static_cast<FreeBlock *>(block);
        freed->next = slab.free;
        slab.free = freed;
        if (YC_UNLIKELY((--slab.live == 0 && &slab != open_) || slab.full))
            refile(slab);
    }

    // Visits every block that was ever handed out, released or not, and then trims.
    // `visit` may allocate and release; blocks allocated meanwhile may be missed.
    void for_each(void (*visit)(void *block));
    [[nodiscard]] bool empty() const;

    // Unmaps the empty slabs.
    void trim();
    // Unmaps every slab.
    void clear();

private:
    static constexpr std::size_t slab_size = std::size_t{256} * 1024;

    struct FreeBlock {
        FreeBlock *next;
    };

    struct Slab;
    struct Links {
        Slab *previous, *next;
    };

    struct alignas(64) Slab {
        FreeBlock *free;
        std::byte *unused; // never touched from here on, so it costs no memory
        Links all, open;
        std::uint32_t live;
        bool full;
    };

    static void link(Slab *&head, Slab &slab, Links Slab::*links);
    static void unlink(Slab *&head, Slab &slab, Links Slab::*links);
    void *allocate_unused();
    void refile(Slab &slab);
    void unmap(Slab &slab);

    Slab *open_ = nullptr; // those not known to be full; only the first may be empty
    Slab *all_ = nullptr;
    std::size_t block_size_;
    unsigned visitors_ = 0;
};

} // namespace yc::runtime
