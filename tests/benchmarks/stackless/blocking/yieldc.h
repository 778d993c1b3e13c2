/* Stands in for yieldc.h to build a decoder as blocking code, which calls for its input. */
#ifndef BLOCKING_YIELDC_H
#define BLOCKING_YIELDC_H

#include <stdbool.h>

struct bytes;
bool read_chunk(struct bytes *chunk);
void write_chunk(struct bytes chunk);

#define YC_GENERATOR(T)
#define YC_RECEIVER(T)
#define yc_receive read_chunk
#define yc_yield write_chunk

#endif
