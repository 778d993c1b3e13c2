/* What the compiler at hand can do. Each macro is 0 or 1. Not for direct use. */
#ifndef YIELDC_DETAIL_COMPILER_H
#define YIELDC_DETAIL_COMPILER_H

/* GCC's attributes and built-in functions. clang-cl has them without saying __GNUC__. */
#if defined(__GNUC__) || defined(__clang__)
#define YC_LIKE_GCC 1
#else
#define YC_LIKE_GCC 0
#endif

/* yieldc defines SDCC's macros too when it reads a file for it. */
#if defined(__SDCC) && !defined(__clang__)
#define YC_IS_SDCC 1
#else
#define YC_IS_SDCC 0
#endif

/* On the 8051, SDCC can call through a pointer with several arguments only under --stack-auto. */
#if YC_IS_SDCC && !defined(__SDCC_STACK_AUTO)
#define YC_CAN_ALLOCATE 0
#else
#define YC_CAN_ALLOCATE 1
#endif

/* Whether frames come from malloc until the user sets an allocator. */
#if defined(__linux__) || defined(_WIN32) || defined(__wasi__)
#define YC_HAS_HEAP 1
#else
#define YC_HAS_HEAP 0
#endif

#endif
