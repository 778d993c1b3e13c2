add_subdirectory(api)
add_test(NAME Runtime.Native COMMAND runtime_test)

get_target_property(sources yieldc_runtime SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/runtime/)
add_library(portable_runtime STATIC ${sources})
target_compile_definitions(portable_runtime PRIVATE YC_PORTABLE_FIBERS)
target_link_libraries(portable_runtime PUBLIC yieldc::headers)
add_executable(portable_runtime_test)
target_link_libraries(portable_runtime_test PRIVATE runtime_api_tests portable_runtime)
add_test(NAME Runtime.Portable COMMAND portable_runtime_test)

add_sandbox_tests(runtime_program_tests guest_test.cpp lowered_test.cpp programs_test.cpp
    scheduler_test.cpp)
add_dependencies(runtime_program_tests exchange million runtime_test)
if(YIELDC_EXTENDED_TESTS)
    add_sandbox_tests(runtime_extended_tests extended_test.cpp variants_test.cpp)
    add_dependencies(runtime_extended_tests runtime_test)
endif()

# The tests compile these in their own ways. This gives them the project's warnings and linter.
add_library(runtime_programs OBJECT
    programs/bells.c programs/busy_at_exit.c programs/endings.c programs/exhaust.c programs/faults.c programs/host.c
    programs/loader.c programs/plugin.c programs/races.c programs/stress.c)
target_link_libraries(runtime_programs PRIVATE yieldc::headers)
