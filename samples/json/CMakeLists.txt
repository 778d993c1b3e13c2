add_library(json_parser STATIC)
yieldc_sources(json_parser PRIVATE parser.cpp OPTIONS --engine=stackless)
target_include_directories(json_parser PUBLIC .)

add_executable(json main.cpp)
target_link_libraries(json PRIVATE json_parser)
