// The programs' inputs, the same in every run.
#pragma once

#include <cstdint>
#include <vector>

using Input = std::vector<std::uint8_t>;

const Input &raw_pixels();
const Input &expressions();
const Input &bmp_file();
const Input &tga_file();
const Input &jpeg_file();
const Input &json_file();
