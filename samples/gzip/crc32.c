#include "crc32.h"

#define REFLECTED_POLYNOMIAL 0xEDB88320U

void crc32_prepare(struct crc32_table *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ ((crc & 1) ? REFLECTED_POLYNOMIAL : 0);
        table->rows[0][byte] = crc;
    }
    for (int row = 1; row < 8; row++) {
        for (int byte = 0; byte < 256; byte++) {
            const uint32_t shorter = table->rows[row - 1][byte];
            table->rows[row][byte] = (shorter >> 8) ^ table->rows[0][shorter & 0xFF];
        }
    }
}

uint32_t crc32_extend(const struct crc32_table *table, uint32_t crc, const uint8_t *data,
                      size_t size) {
    const uint32_t(*rows)[256] = table->rows;
    crc = ~crc;
    for (; size >= 8; size -= 8, data += 8)
        crc = rows[7][(crc ^ data[0]) & 0xFF] ^ rows[6][((crc >> 8) ^ data[1]) & 0xFF] ^
              rows[5][((crc >> 16) ^ data[2]) & 0xFF] ^ rows[4][(crc >> 24) ^ data[3]] ^
              rows[3][data[4]] ^ rows[2][data[5]] ^ rows[1][data[6]] ^ rows[0][data[7]];
    for (; size > 0; size--, data++)
        crc = (crc >> 8) ^ rows[0][(crc ^ *data) & 0xFF];
    return ~crc;
}
