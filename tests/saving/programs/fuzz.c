/* For libFuzzer: the first byte picks a specimen, and the rest is loaded with the checksum off. */
#include "harness.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t count = 0;
    while (specimens[count])
        count++;
    use_counting_allocator();
    if (size > 0 && count > 0)
        try_to_load(specimens[data[0] % count], data + 1, size - 1, 0);
    return 0;
}
