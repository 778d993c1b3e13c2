// The linker's --wrap sends the runtime's requests for memory here.
#include "support.h"

#include <atomic>
#include <cerrno>

namespace {

bool exhausted = false;
// As under a real limit, what is unmapped meanwhile can be mapped again.
std::size_t returned = 0;
bool heap_may_grow = false; // into what is unmapped
std::atomic<std::size_t> mapped{0};
std::atomic<long> blocks{0};

bool is_heap_exhausted() {
    return exhausted && !(heap_may_grow && returned > 0);
}

bool grant_mapping(std::size_t size) {
    if (exhausted) {
        if (size > returned)
            return false;
        returned -= size;
    }
    mapped += size;
    return true;
}

void note_unmapping(std::size_t size) {
    if (exhausted)
        returned += size;
    mapped -= size;
}

} // namespace

#ifdef _WIN32
#include "memory_on_windows.h"
#else
#include <sys/mman.h>

extern "C" {

void *__real_mmap(void *, std::size_t, int, int, int, off_t);
int __real_munmap(void *, std::size_t);
int __real_posix_memalign(void **, std::size_t, std::size_t);

void *__wrap_mmap(void *at, std::size_t size, int protection, int flags, int file, off_t offset) {
    if (!grant_mapping(size)) {
        errno = ENOMEM;
        return MAP_FAILED;
    }
    return __real_mmap(at, size, protection, flags, file, offset);
}

int __wrap_munmap(void *at, std::size_t size) {
    note_unmapping(size);
    return __real_munmap(at, size);
}

int __wrap_posix_memalign(void **block, std::size_t align, std::size_t size) {
    if (is_heap_exhausted())
        return ENOMEM;
    blocks++;
    return __real_posix_memalign(block, align, size);
}

} // extern "C"
#endif

extern "C" {

void *__real_malloc(std::size_t);
void *__real_realloc(void *, std::size_t);
void __real_free(void *);

void *__wrap_malloc(std::size_t size) {
    if (is_heap_exhausted())
        return nullptr;
    blocks++;
    return __real_malloc(size);
}

void *__wrap_realloc(void *block, std::size_t size) {
    if (is_heap_exhausted())
        return nullptr;
    if (!block)
        blocks++;
    return __real_realloc(block, size);
}

void __wrap_free(void *block) {
    if (block)
        blocks--;
    __real_free(block);
}

} // extern "C"

NoMemory::NoMemory(Idle idle) {
    if (idle == Idle::trimmed)
        yc_fiber_trim();
    heap_may_grow = idle == Idle::kept;
    exhausted = true;
    returned = 0;
}

NoMemory::~NoMemory() {
    exhausted = false;
}

std::size_t mapped_bytes() {
    return mapped;
}

long heap_blocks() {
    return blocks;
}

[[gnu::noinline]] long descend(long depth, void (*at_bottom)()) {
    if (depth == 0) {
        at_bottom();
        return 0;
    }
    long below = descend(depth - 1, at_bottom);
    asm volatile("" : "+r"(below));
    return below + 1;
}
