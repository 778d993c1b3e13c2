// The public headers, whose functions are all that a shared library exports of the runtime.
#pragma once

#pragma GCC visibility push(default)
#include <yieldc/allocator.h>
#include <yieldc/fiber.h>
#pragma GCC visibility pop
