/* The gzip sample as one of the programs, once builds.py has put decoder.c before it. */
#include "feeder.h"

READS WRITES static uint64_t gunzip(void) {
    static struct gzip memory;
    return gzip_decode(&memory) ? 0 : memory.crc;
}

DEFINE_FEEDER(gunzip)
