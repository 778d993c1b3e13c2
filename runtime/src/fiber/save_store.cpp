#include "save_store.h"

#include "../platform/memory.h"

namespace yc::runtime {

void SaveStore::open() {
    for (std::size_t size_class = 0; size_class < pooled_classes; size_class++)
        pools_[size_class] = Pool(capacity(static_cast<SizeClass>(size_class)));
}

std::byte *SaveStore::allocate(SizeClass size_class) {
    if (size_class < pooled_classes)
        return static_cast<std::byte *>(pools_[size_class].allocate());
    return map_pages(capacity(size_class));
}

void SaveStore::release(std::byte *block, SizeClass size_class) {
    if (size_class < pooled_classes)
        pools_[size_class].release(block);
    else
        unmap_pages(block, capacity(size_class));
}

void SaveStore::trim() {
    for (Pool &pool : pools_)
        pool.trim();
}

void SaveStore::clear() {
    for (Pool &pool : pools_)
        pool.clear();
}

} // namespace yc::runtime
