// The public headers, whose functions are all that a shared library exports of the runtime.
#pragma once

#include <stdint.h>
#include <stdio.h>

#pragma GCC visibility push(default)
#include <yieldc/allocator.h>
#include <yieldc/fiber.h>
#include <yieldc/scheduler.h>
#pragma GCC visibility pop
