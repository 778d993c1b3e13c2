// Programs made of small functions and recursion, lowered, beside the same source as blocking code.
#include "comparison.h"
#include "decoder.h"
#include "inputs.h"

using Feeder = uint64_t(bytes input, size_t piece);

extern "C" {
Feeder pixels_blocking, pixels_speed, pixels_size;
Feeder arithmetic_blocking, arithmetic_speed, arithmetic_size;
Feeder image_blocking, image_speed, image_size;
Feeder inferred_image_blocking, inferred_image_speed, inferred_image_size;
Feeder document_blocking, document_speed, document_size;
Feeder validation_blocking, validation_speed, validation_size;
}

namespace {

constexpr size_t large_piece = 4096;

// The time is given for one byte of input.
template <Feeder feeder, Feeder oracle, const Input &input(), size_t piece>
void feeding(benchmark::State &state) {
    const bytes all{input().data(), input().size()};
    static const uint64_t expected = oracle(all, large_piece);
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(all.size))) {
        if (expected == 0 || feeder(all, piece) != expected) {
            state.SkipWithError("wrong result");
            return;
        }
    }
}

template <Feeder blocking, Feeder speed, Feeder size, const Input &input()>
void add(std::vector<Comparison> &all, const std::string &name, double target) {
    const Side peer{"blocking", feeding<blocking, blocking, input, large_piece>};
    all.push_back({name, {"speed", feeding<speed, blocking, input, large_piece>}, peer, target});
    all.push_back({name, {"size", feeding<size, blocking, input, large_piece>}, peer});
    const Side bytewise{"speed", feeding<speed, blocking, input, 1>};
    all.push_back(
        {name + ", byte by byte", bytewise, {"blocking", feeding<blocking, blocking, input, 1>}});
    all.push_back(
        {name + ", byte by byte", bytewise, {"size", feeding<size, blocking, input, 1>}, 1.2});
}

} // namespace

int main(int argc, char **argv) {
    std::vector<Comparison> all;
    add<pixels_blocking, pixels_speed, pixels_size, raw_pixels>(all, "pixels", 1.1);
    add<arithmetic_blocking, arithmetic_speed, arithmetic_size, expressions>(all, "arithmetic",
                                                                             1.15);
    add<image_blocking, image_speed, image_size, bmp_file>(all, "stb BMP", 1.15);
    add<image_blocking, image_speed, image_size, tga_file>(all, "stb TGA", 1.15);
    add<image_blocking, image_speed, image_size, jpeg_file>(all, "stb JPEG", 1.05);
    add<inferred_image_blocking, inferred_image_speed, inferred_image_size, bmp_file>(
        all, "unedited stb BMP", 1.15);
    add<inferred_image_blocking, inferred_image_speed, inferred_image_size, tga_file>(
        all, "unedited stb TGA", 1.15);
    add<inferred_image_blocking, inferred_image_speed, inferred_image_size, jpeg_file>(
        all, "unedited stb JPEG", 1.05);
    add<document_blocking, document_speed, document_size, json_file>(all, "JSON document", 1.25);
    add<validation_blocking, validation_speed, validation_size, json_file>(all, "JSON validation",
                                                                           1.25);
    return compare(all, argc, argv) ? 0 : 1;
}
