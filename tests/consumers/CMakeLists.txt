add_sandbox_tests(consumer_tests build_systems_test.cpp infer_test.cpp
    firmware_test.cpp package_test.cpp server_test.cpp subproject_test.cpp yieldc_sources_test.cpp)

# The server sample again, with the sanitizers that find what it leaks or uses after freeing.
if(TARGET line_server)
    add_executable(checked_line_server failing_calloc.c)
    target_link_options(checked_line_server PRIVATE LINKER:--wrap=calloc)
    yieldc_sources(checked_line_server PRIVATE ${PROJECT_SOURCE_DIR}/samples/server/line_server.c)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(checked_line_server PRIVATE -g ${sanitizers})
    target_link_libraries(checked_line_server PRIVATE PkgConfig::libuv ${sanitizers})
    add_dependencies(consumer_tests checked_line_server)
endif()
