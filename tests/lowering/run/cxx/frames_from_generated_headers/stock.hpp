#ifndef STOCK_HPP
#define STOCK_HPP

#include "check.hpp"

class Stock {
public:
    YC_GENERATOR(int) Token count(Token first);

private:
    int step_ = 10;
};

#endif
