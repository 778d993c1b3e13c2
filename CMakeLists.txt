cmake_minimum_required(VERSION 3.20)
project(yieldc VERSION 0.1.0 LANGUAGES C CXX)

include(GNUInstallDirs)

add_subdirectory(runtime)
add_subdirectory(tool)
