// What a suspended fiber costs in resident memory, with everything counted.
#pragma once

#include <malloc.h>
#include <unistd.h>

#include <cstddef>
#include <fstream>

inline double resident_bytes() {
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * getpagesize();
}

// The group's own pointer to each fiber is counted too.
template <typename Group> double bytes_per_member(std::size_t count) {
    malloc_trim(0); // or memory from earlier work would be reused unseen
    const double before = resident_bytes();
    const Group group(count);
    return (resident_bytes() - before) / static_cast<double>(count);
}
