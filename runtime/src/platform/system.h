/* Which system the runtime is compiled for, and so which of its layers exist there. Each macro is 0
 * or 1. CMake asks the compiler for them, and builds the folder of that name beside this file. */
#ifndef YIELDC_PLATFORM_SYSTEM_H
#define YIELDC_PLATFORM_SYSTEM_H

#include "../../include/yieldc/detail/compiler.h"

#ifdef __linux__
#define YC_ON_LINUX 1
#else
#define YC_ON_LINUX 0
#endif

#ifdef _WIN32
#define YC_ON_WINDOWS 1
#else
#define YC_ON_WINDOWS 0
#endif

#ifdef __wasi__
#define YC_ON_WASI 1
#else
#define YC_ON_WASI 0
#endif

/* Any other target counts as bare metal: the runtime calls nothing there, not even malloc. */
#define YC_HAS_LIBC YC_HAS_HEAP

/* tool/toolchain/compiler_target.cpp must agree, to refuse a fallback elsewhere. */
#if YC_ON_LINUX || (defined(__MINGW32__) && defined(__x86_64__))
#define YC_HAS_FIBERS 1
#else
#define YC_HAS_FIBERS 0
#endif

/* For a function that assembly defines or calls. A DLL exports only what it is told to. */
#if YC_ON_LINUX
#define YC_HIDDEN __attribute__((__visibility__("hidden")))
#else
#define YC_HIDDEN
#endif

#endif
