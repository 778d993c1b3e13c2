#include "cbor.h"

#define CRC_POLYNOMIAL 0xEDB88320UL

#if SIZE_MAX <= UINT16_MAX || defined(__OPTIMIZE_SIZE__)

static uint32_t remainder_of(uint32_t byte) {
    for (int bit = 0; bit < 8; bit++)
        byte = (byte >> 1U) ^ ((byte & 1U) ? CRC_POLYNOMIAL : 0);
    return byte;
}

#else

/* A byte's remainder is the XOR of those of its bits. */
#define IF_SET(byte, bit, remainder) (((byte) & (bit)) ? (remainder) : 0)
#define REMAINDER(byte)                                                                            \
    (IF_SET(byte, 0x01, 0x77073096UL) ^ IF_SET(byte, 0x02, 0xEE0E612CUL) ^                         \
     IF_SET(byte, 0x04, 0x076DC419UL) ^ IF_SET(byte, 0x08, 0x0EDB8832UL) ^                         \
     IF_SET(byte, 0x10, 0x1DB71064UL) ^ IF_SET(byte, 0x20, 0x3B6E20C8UL) ^                         \
     IF_SET(byte, 0x40, 0x76DC4190UL) ^ IF_SET(byte, 0x80, CRC_POLYNOMIAL))
#define FROM_4(n) REMAINDER(n), REMAINDER((n) + 1), REMAINDER((n) + 2), REMAINDER((n) + 3)
#define FROM_16(n) FROM_4(n), FROM_4((n) + 4), FROM_4((n) + 8), FROM_4((n) + 12)
#define FROM_64(n) FROM_16(n), FROM_16((n) + 16), FROM_16((n) + 32), FROM_16((n) + 48)

static uint32_t remainder_of(uint32_t byte) {
    static const uint32_t table[] = {FROM_64(0), FROM_64(64), FROM_64(128), FROM_64(192)};
    return table[byte];
}

#endif

uint32_t yc_checksum(const unsigned char *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        crc = (crc >> 8U) ^ remainder_of((crc ^ bytes[i]) & UINT8_MAX);
    return ~crc;
}
