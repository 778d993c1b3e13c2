/* Vector intrinsics: inline functions, and macros whose last operand must stay a constant. */
#include <stdint.h>
#include <stdio.h>

#ifdef __SSE2__
#include <emmintrin.h>

static __m128i widened(const uint8_t *bytes) {
    return _mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i *)bytes), _mm_setzero_si128());
}

static int digest(const uint8_t *bytes, int count) {
    __m128i sums = _mm_setzero_si128();
    __m128 scale = _mm_set_ps(1, 2, 3, 4);
    for (int i = 0; i < count; i += 8) {
        __m128i words = widened(bytes + i);
        sums = _mm_add_epi32(sums, _mm_madd_epi16(words, _mm_set1_epi16((short)i)));
        sums = _mm_shuffle_epi32(sums, _MM_SHUFFLE(0, 1, 2, 3));
        sums = _mm_xor_si128(sums, _mm_srli_si128(widened(bytes + i), 2));
        scale = _mm_add_ps(_mm_shuffle_ps(scale, scale, 0x1B), _mm_cvtepi32_ps(words));
    }
    return _mm_extract_epi16(sums, 2) + _mm_movemask_epi8(sums) + _mm_cvttss_si32(scale);
}
#else
typedef int32_t lanes __attribute__((vector_size(16)));

static int digest(const uint8_t *bytes, int count) {
    lanes sums = {0};
    for (int i = 0; i < count; i += 4) {
        sums += (lanes){bytes[i], bytes[i + 1], bytes[i + 2], bytes[i + 3]} * i;
        sums = __builtin_shufflevector(sums, sums, 3, 2, 1, 0);
    }
    return sums[0] ^ sums[3];
}
#endif

int main(void) {
    uint8_t bytes[64];
    for (int i = 0; i < 64; i++)
        bytes[i] = (uint8_t)(i * i);
    for (int count = 8; count <= 64; count *= 2) {
        int hash = digest(bytes, count);
        printf("%d %d %u\n", hash, __builtin_popcount((unsigned)hash),
               __builtin_bswap32((uint32_t)hash));
    }
    return 0;
}
