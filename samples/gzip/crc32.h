/* The CRC-32 of RFC 1952. */
#ifndef GZIP_CRC32_H
#define GZIP_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* Row k holds the remainder of each byte followed by k zero bytes. */
struct crc32_table {
    uint32_t rows[8][256];
};

void crc32_prepare(struct crc32_table *table);

/* The CRC of some earlier bytes, which is `crc`, followed by `data`. That of no bytes is 0. */
uint32_t crc32_extend(const struct crc32_table *table, uint32_t crc, const uint8_t *data,
                      size_t size);

#endif
