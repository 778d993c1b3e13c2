add_executable(gunzip crc32.c huffman.c)
yieldc_sources(gunzip PRIVATE decoder.c gunzip.c)
