include(cmake/FindClangLibraries.cmake)

include(cmake/Stages.cmake)

# One library for each folder. Its files may include only their own folder and those that it USES.
# docs/architecture.md says what each is for.
add_stage(model)
add_stage(text      USES model HIDES yieldc_clang yieldc::headers)
add_stage(report    USES model HIDES yieldc_llvm)
add_stage(plan      USES model)
add_stage(scans     USES model plan HIDES yieldc_llvm)
add_stage(toolchain USES model HIDES yieldc_clang)
add_stage(parse     USES model toolchain READS_AST)

add_stage(c/model    USES model)
add_stage(c/read     USES model text parse c/model READS_AST)
add_stage(c/analysis USES model c/model)
add_stage(c/lower    USES model c/model)
add_stage(c/emit     USES model text c/model HIDES yieldc_llvm)
add_stage(c          USES model plan parse c/model c/read c/analysis c/lower c/emit)

add_stage(cxx/model   USES model)
add_stage(cxx/ast     USES model parse cxx/model READS_AST)
add_stage(cxx/read    USES model parse cxx/model cxx/ast READS_AST)
add_stage(cxx/link    USES model parse cxx/model cxx/ast cxx/read READS_AST)
add_stage(cxx/split   USES model parse cxx/model cxx/ast cxx/read cxx/link READS_AST)
add_stage(cxx/rewrite USES model text parse cxx/model cxx/ast cxx/read cxx/link cxx/split
                      READS_AST)
add_stage(cxx/audit   USES model cxx/model cxx/ast READS_AST)
add_stage(cxx/emit    USES model plan text cxx/model HIDES yieldc_llvm)
add_stage(cxx         USES model parse cxx/model cxx/ast cxx/read cxx/link cxx/rewrite cxx/audit
                      cxx/emit READS_AST)

add_stage(driver USES model plan report scans toolchain parse c cxx HIDES yieldc_llvm)

file(RELATIVE_PATH bin_to_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
target_compile_definitions(yieldc_toolchain PRIVATE
    YIELDC_CLANG_RESOURCE_DIR="${clang_resource_dir}"
    YIELDC_BIN_TO_INCLUDE="${bin_to_include}")
target_compile_definitions(yieldc_scans PRIVATE YIELDC_VERSION="${PROJECT_VERSION}")

add_executable(yieldc driver/main.cpp)
add_executable(yieldc::yieldc ALIAS yieldc)
target_link_libraries(yieldc PRIVATE yieldc_driver yieldc_llvm)
target_compile_definitions(yieldc PRIVATE YIELDC_VERSION="${PROJECT_VERSION}")

# The build tree has the shape of an installed one, so the tool finds <yieldc.h> the same way in both.
set(program_dir ${PROJECT_BINARY_DIR}/bin$<$<BOOL:${CMAKE_CONFIGURATION_TYPES}>:/$<CONFIG>>)
set_target_properties(yieldc PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${program_dir}
    INSTALL_RPATH_USE_LINK_PATH ON)
if(CMAKE_CONFIGURATION_TYPES)
    set(include_link ${PROJECT_BINARY_DIR}/bin/config/${bin_to_include})
else()
    set(include_link ${PROJECT_BINARY_DIR}/bin/${bin_to_include})
endif()
cmake_path(NORMAL_PATH include_link)
cmake_path(GET include_link PARENT_PATH include_link_parent)
file(MAKE_DIRECTORY ${include_link_parent})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include ${include_link} SYMBOLIC)

install(TARGETS yieldc)
install(FILES ../docs/yieldc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES gdb/yieldc-gdb.py gdb/yieldc_cxx_frames.py gdb/yieldc_cxx_running.py
    DESTINATION ${CMAKE_INSTALL_DATADIR}/yieldc)
set(llvm_major ${llvm_major} PARENT_SCOPE)
