#include "inputs.h"

#include <fstream>
#include <iterator>
#include <random>
#include <string>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace {

constexpr int side = 256;
constexpr int channels = 3;
constexpr std::size_t text_size = std::size_t{256} * 1024;

// NOLINTBEGIN(bugprone-random-generator-seed)

// Gradients under a little noise, with flat patches between them.
Input picture() {
    std::mt19937 random(1);
    Input pixels;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            for (int channel = 0; channel < channels; channel++) {
                const bool is_flat = ((x / 32) + (y / 32)) % 4 == 0;
                pixels.push_back(is_flat ? 200 : (x * (channel + 1) + y) / 5 + random() % 24);
            }
    return pixels;
}

template <class Write> Input encoded(Write write) {
    Input file;
    const auto append = [](void *to, void *data, int size) {
        Input &bytes = *static_cast<Input *>(to);
        const auto *first = static_cast<const std::uint8_t *>(data);
        bytes.insert(bytes.end(), first, first + size);
    };
    write(append, &file, side, side, channels, picture().data());
    return file;
}

std::string expression(std::mt19937 &random, int depth) {
    std::string text;
    for (auto operands = 1 + (random() % 4); operands > 0; operands--) {
        text += random() % 16 == 0 ? "-" : "";
        text += depth > 0 && random() % 3 == 0 ? "(" + expression(random, depth - 1) + ")"
                                               : std::to_string(random() % 1000);
        text += operands > 1 ? std::string(1, "+-*"[random() % 3]) : "";
    }
    return text;
}

} // namespace

const Input &raw_pixels() {
    static const Input input = [] {
        std::mt19937 random(1);
        Input bytes{side % 256, side / 256, side % 256, side / 256};
        for (int i = 0; i < 5 * side * side; i++)
            bytes.push_back(random());
        return bytes;
    }();
    return input;
}

const Input &expressions() {
    static const Input input = [] {
        std::mt19937 random(1);
        std::string text;
        while (text.size() < text_size)
            text += expression(random, 8) + "\n";
        return Input(text.begin(), text.end());
    }();
    return input;
}

// NOLINTEND(bugprone-random-generator-seed)

const Input &bmp_file() {
    static const Input input = encoded(stbi_write_bmp_to_func);
    return input;
}

const Input &tga_file() {
    static const Input input = encoded(stbi_write_tga_to_func);
    return input;
}

const Input &jpeg_file() {
    static const Input input =
        encoded([](auto... arguments) { return stbi_write_jpg_to_func(arguments..., 90); });
    return input;
}

// One that comes with CMake.
const Input &json_file() {
    static std::ifstream file(JSON_FILE);
    static const Input input(std::istreambuf_iterator<char>(file), {});
    return input;
}
