// For support.cpp: the runtime's requests to Windows, put in the terms of mmap and munmap. It calls
// a DLL's functions through pointers, and those are what --wrap replaces.
#pragma once

#include <windows.h>

extern "C" {

extern decltype(&VirtualAlloc) __real___imp_VirtualAlloc;
extern decltype(&VirtualFree) __real___imp_VirtualFree;
extern decltype(&_aligned_malloc) __real___imp__aligned_malloc;
extern decltype(&_aligned_free) __real___imp__aligned_free;

decltype(&VirtualAlloc) __wrap___imp_VirtualAlloc = [](void *at, SIZE_T size, DWORD kind,
                                                       DWORD access) -> void * {
    if ((kind & MEM_RESERVE) != 0 && !grant_mapping((size + 4095) / 4096 * 4096)) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
        return nullptr;
    }
    return __real___imp_VirtualAlloc(at, size, kind, access);
};

decltype(&VirtualFree) __wrap___imp_VirtualFree = [](void *at, SIZE_T size, DWORD kind) {
    MEMORY_BASIC_INFORMATION region;
    for (auto *next = static_cast<char *>(at);
         VirtualQuery(next, &region, sizeof region) != 0 && region.AllocationBase == at;
         next += region.RegionSize)
        note_unmapping(region.RegionSize);
    return __real___imp_VirtualFree(at, size, kind);
};

decltype(&_aligned_malloc) __wrap___imp__aligned_malloc = [](size_t size, size_t align) -> void * {
    if (is_heap_exhausted())
        return nullptr;
    blocks++;
    return __real___imp__aligned_malloc(size, align);
};

decltype(&_aligned_free) __wrap___imp__aligned_free = [](void *block) {
    blocks -= block ? 1 : 0;
    __real___imp__aligned_free(block);
};

} // extern "C"
