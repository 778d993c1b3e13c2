// An ordinary header: it only declares coroutines.
#ifndef LIBRARY_HPP
#define LIBRARY_HPP

#include "check.hpp"

#include <yieldc.hpp>

namespace library {

YC_GENERATOR(int) Token total(Token first, int more = 2);
YC_GENERATOR(int) void fail(int code);
YC_GENERATOR(int) void fail(char name);
yc::generator<Token> tokens(int count);

class Counter {
public:
    YC_GENERATOR(int) int up_to(int limit);
    YC_GENERATOR(int) static void zero();
    yc::generator<int> so_far() const;

private:
    int count_ = 0;
};

} // namespace library

extern "C" YC_GENERATOR(int) int from_c(int value);
extern "C" YC_GENERATOR(int) int from_cxx(int value);

#endif
