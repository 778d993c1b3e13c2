// options: --header stock.yc.hpp
#include "stock.hpp"

YC_GENERATOR(int) Token Stock::count(Token first) {
    Pinned s('s');
    yc_yield(first.value());
    return Token(first.value() + step_);
}
