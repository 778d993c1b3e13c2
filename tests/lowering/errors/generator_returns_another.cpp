#include <yieldc.hpp>

yc::generator<int> rest();

yc::generator<int> first() {
    yc_yield(1);
    // error: ends with 'return \{\};'.*yc_yield_from
    return rest();
}
