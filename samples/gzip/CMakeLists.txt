add_executable(gunzip crc32.c huffman.c)
yieldc_sources(gunzip PRIVATE decoder.c gunzip.c)

# This include is what lets another file save the decoder, so the plain gunzip pays nothing.
add_executable(gunzip_part crc32.c huffman.c)
target_compile_options(gunzip_part PRIVATE "SHELL:-include yieldc/archive.h")
target_link_libraries(gunzip_part PRIVATE yieldc::runtime)
yieldc_sources(gunzip_part PRIVATE decoder.c gunzip_part.c)
