/* Hashes lengths that take each of xxHash's paths, at once and as a stream. */
#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1
#define XXH_VECTOR 0 /* XXH_SCALAR */

#include <xxhash.h> /* under test */

#include <stdio.h>

static unsigned long long streamed(const unsigned char *bytes, size_t size) {
    XXH3_state_t state; /* aligned to 64 bytes */
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset_withSeed(&state, size);
    for (size_t done = 0; done < size; done += 100)
        XXH3_64bits_update(&state, bytes + done, size - done < 100 ? size - done : 100);
    return XXH3_64bits_digest(&state);
}

int main(void) {
    static unsigned char bytes[3000];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(i * i >> 3);
    for (size_t size = 0; size < sizeof bytes; size += 1 + (size / 2)) {
        const XXH128_hash_t wide = XXH3_128bits_withSeed(bytes, size, 7);
        printf("%x %llx %llx %llx\n", (unsigned)XXH32(bytes + 1, size, 1),
               (unsigned long long)XXH64(bytes, size, 2), (unsigned long long)wide.low64,
               (unsigned long long)wide.high64);
        if (streamed(bytes, size) != XXH3_64bits_withSeed(bytes, size, size))
            return 1;
    }
    return 0;
}
