/* Which system the runtime is compiled for, and so which of its layers exist there. Each macro is 0
 * or 1. CMake asks the compiler for them, and builds the folder of that name beside this file. */
#ifndef YIELDC_PLATFORM_SYSTEM_H
#define YIELDC_PLATFORM_SYSTEM_H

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
#define YC_HAS_LIBC (YC_ON_LINUX || YC_ON_WINDOWS || YC_ON_WASI)

/* tool/toolchain/compiler_target.cpp must agree, to refuse a fallback elsewhere. */
#define YC_HAS_FIBERS YC_ON_LINUX

#endif
