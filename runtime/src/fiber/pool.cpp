#include "pool.h"

#include "../platform/memory.h"

namespace yc::runtime {

void Pool::link(Slab *&head, Slab &slab, Links Slab::*links) {
    slab.*links = {nullptr, head};
    if (head)
        (head->*links).previous = &slab;
    head = &slab;
}

void Pool::unlink(Slab *&head, Slab &slab, Links Slab::*links) {
    const Links around = slab.*links;
    (around.previous ? (around.previous->*links).next : head) = around.next;
    if (around.next)
        (around.next->*links).previous = around.previous;
}

void *Pool::allocate_unused() {
    while (Slab *slab = open_) {
        if (slab->free)
            return allocate();
        std::byte *block = slab->unused;
        if (block + block_size_ <= reinterpret_cast<std::byte *>(slab) + slab_size) {
            slab->unused += block_size_;
            slab->live++;
            return block;
        }
        slab->full = true;
        unlink(open_, *slab, &Slab::open);
    }
    std::byte *pages = map_aligned_pages(slab_size);
    if (!pages)
        return nullptr;
    auto &slab = *reinterpret_cast<Slab *>(pages);
    std::byte *block = pages + sizeof(Slab);
    slab = {};
    slab.unused = block + block_size_;
    slab.live = 1;
    link(all_, slab, &Slab::all);
    link(open_, slab, &Slab::open);
    return block;
}

void Pool::refile(Slab &slab) {
    Slab *emptied = &slab;
    if (slab.full) {
        slab.full = false;
        emptied = open_;
        link(open_, slab, &Slab::open);
    }
    if (emptied && emptied->live == 0 && visitors_ == 0)
        unmap(*emptied);
}

void Pool::unmap(Slab &slab) {
    if (!slab.full)
        unlink(open_, slab, &Slab::open);
    unlink(all_, slab, &Slab::all);
    unmap_pages(&slab, slab_size);
}

void Pool::for_each(void (*visit)(void *block)) {
    visitors_++;
    for (Slab *slab = all_; slab; slab = slab->all.next) {
        auto *block = reinterpret_cast<std::byte *>(slab + 1);
        for (; block < slab->unused; block += block_size_)
            visit(block);
    }
    visitors_--;
    trim();
}

bool Pool::empty() const {
    for (const Slab *slab = all_; slab; slab = slab->all.next)
        if (slab->live > 0)
            return false;
    return true;
}

void Pool::trim() {
    if (visitors_ > 0)
        return;
    for (Slab *slab = open_; slab;) {
        Slab &candidate = *slab;
        slab = slab->open.next;
        if (candidate.live == 0)
            unmap(candidate);
    }
}

void Pool::clear() {
    while (all_)
        unmap(*all_);
}

} // namespace yc::runtime
