// The header that lets other files keep the frames of a C++ file's coroutines without allocating.
// Only a body can name the types of its locals, so the header reserves a measured number of bytes.
#pragma once

#include "cxx/model/program.h"

#include <map>

namespace yieldc::cxx {

struct Reserve {
    std::uint64_t bytes = 0;
    std::uint64_t align = 1;
};

std::string headerGuard(const LoweredFile &program);
// Offers the functions that have a reserve.
std::string emitHeader(const LoweredFile &program, const std::map<Index, Reserve> &reserves);

} // namespace yieldc::cxx
