/* Generated code is written in these headers, and fits only the ones that it was generated for. So
 * it compares this number, a hash of all of them, with the one that yieldc was built with.
 * tests/fingerprint.py computes the number, and its test fails while this one is out of date. */
#ifndef YIELDC_DETAIL_FINGERPRINT_H
#define YIELDC_DETAIL_FINGERPRINT_H

#define YC_RUNTIME_FINGERPRINT 0xbd6b0ec8

/* The output of yieldc's first release makes no such comparison. But it uses macros that later
 * output doesn't, and so is refused here. */
#ifdef __GNUC__
#define YC_STALE_OUTPUT                                                                            \
    _Pragma("GCC error \"yieldc generated this file for another runtime; lower it again\"")
#else
#define YC_STALE_OUTPUT yieldc_generated_this_file_for_another_runtime lower_it_again
#endif
#define YC_INLINE YC_STALE_OUTPUT static inline
#define YC_LOWERED(traits) YC_STALE_OUTPUT

#endif
