# WebAssembly, with Debian's wasi-libc, libclang-rt-19-dev-wasm32 and libc++-19-dev-wasm32.
set(CMAKE_SYSTEM_NAME Generic) # CMake knows WASI only from 3.31
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_FLAGS_INIT -fno-exceptions) # its C++ library has none
