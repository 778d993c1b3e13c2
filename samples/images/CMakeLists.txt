find_path(STB_INCLUDE_DIR stb/stb_image.h)
if(NOT STB_INCLUDE_DIR)
    message(STATUS "Skipping samples/images, which needs libstb-dev")
    return()
endif()

add_executable(images)
# Lowered for size, since that compiles several times faster.
yieldc_sources(images PRIVATE images.c OPTIONS --infer --engine=stackless --optimize=size)
target_include_directories(images SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(images PRIVATE m)
