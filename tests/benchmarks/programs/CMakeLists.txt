# Where a loop happens to lie would otherwise decide the closest comparisons.
add_compile_options(-O2 -falign-functions=64 -falign-loops=64)
include_directories(. ${PROJECT_SOURCE_DIR}/samples/gzip)

set(images ${CMAKE_CURRENT_BINARY_DIR}/images.c)
add_custom_command(OUTPUT ${images}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/annotate.py
            ${CMAKE_CURRENT_SOURCE_DIR}/images.in.c ${images}
    DEPENDS annotate.py images.in.c COMMENT "Annotating stb_image.h" VERBATIM)
set(json ${CMAKE_CURRENT_BINARY_DIR}/json.cpp)
add_custom_command(OUTPUT ${json}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/annotate_json.py ${json}
    DEPENDS annotate_json.py json.in.cpp COMMENT "Annotating nlohmann/json" VERBATIM)
add_custom_target(annotated_libraries DEPENDS ${images} ${json})
set_source_files_properties(${images} inputs.cpp PROPERTIES COMPILE_OPTIONS -w)
set_source_files_properties(inputs.cpp PROPERTIES COMPILE_DEFINITIONS
    JSON_FILE="${CMAKE_ROOT}/Templates/MSBuild/FlagTables/v142_CL.json")
set(programs pixels.c arithmetic.c ${images} ${json})

add_executable(programs_benchmark EXCLUDE_FROM_ALL main.cpp inputs.cpp)
target_link_libraries(programs_benchmark PRIVATE benchmark_comparison yieldc::runtime)

foreach(variant blocking speed size)
    add_library(programs_${variant} OBJECT EXCLUDE_FROM_ALL)
    add_dependencies(programs_${variant} annotated_libraries)
    target_compile_definitions(programs_${variant} PRIVATE VARIANT=${variant})
    target_compile_options(programs_${variant} PRIVATE -Wno-unused-function)
    target_link_libraries(programs_benchmark PRIVATE programs_${variant})
endforeach()
target_sources(programs_blocking PRIVATE ${programs} inferred_images.c blocking_input.c)
target_include_directories(programs_blocking PRIVATE ../stackless/blocking)
foreach(goal speed size)
    yieldc_sources(programs_${goal} PRIVATE ${programs} OPTIONS --engine=stackless --optimize=${goal})
    yieldc_sources(programs_${goal} PRIVATE inferred_images.c
                   OPTIONS --infer --engine=stackless --optimize=${goal})
endforeach()
