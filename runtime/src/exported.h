/* The public headers, whose functions are all that a shared library exports of the runtime. */
#ifndef YIELDC_EXPORTED_H
#define YIELDC_EXPORTED_H

#include "platform/system.h"

#include <stdint.h>
#if YC_HAS_LIBC
#include <stdio.h>
#endif

#if YC_ON_LINUX
#pragma GCC visibility push(default)
#endif
#include <yieldc/allocator.h>
#include <yieldc/detail/jumps.h>
#include <yieldc/detail/stackful.h>
#include <yieldc/handle.h>
#ifdef __cplusplus
#include <yieldc/board.h>
#include <yieldc/fiber.h>
#include <yieldc/scheduler.h>
#include <yieldc/sync.h>
#include <yieldc/waker.h>
#endif
#if YC_ON_LINUX
#pragma GCC visibility pop
#endif

#endif
