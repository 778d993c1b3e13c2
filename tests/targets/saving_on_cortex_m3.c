/* Saves a coroutine and goes on in a copy, on qemu's mps2-an385, with no heap or C library. */
#include <stdint.h>
#include <yieldc/archive.h>

#define WORD_AT(address) (*(volatile uint32_t *)(address))

YC_GENERATOR(char) static void letters(void) {
    double offset = 0;
    for (double *place = &offset; *place < 4; ++*place)
        yc_yield((char)('a' + (int)offset));
}

void start(void) {
    static unsigned char bytes[99];
    static yc_frame(letters) original, copy;
    yc_archive archive;
    char letter = 0;
    WORD_AT(0x40004010) = 16; /* the UART's divisor */
    WORD_AT(0x40004008) = 1;  /* it may send */

    yc_init(letters, &original);
    yc_resume(letters, &original);
    yc_archive_init(&archive, bytes, sizeof bytes);
    yc_save(letters, &original, &archive);
    yc_archive_init(&archive, bytes, yc_archive_size(&archive));
    if (yc_load(letters, &copy, &archive))
        while (yc_next(letters, &copy, &letter) == YC_VALUE)
            WORD_AT(0x40004000) = (uint32_t)letter; /* the UART's data */

    WORD_AT(0xE000ED0C) = 0x05FA0004; /* a reset, which ends qemu */
    for (;;) {
    }
}
