// The generators that range_drivers.cpp iterates over from another file.
#pragma once

#include "workloads.h"

#include <yieldc.hpp>

namespace ranges {

yc::generator<int> range(int low, int high);
yc::generator<int> in_order(const struct node *node);

} // namespace ranges
