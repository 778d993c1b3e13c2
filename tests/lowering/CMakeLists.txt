add_library(lowering_check STATIC check/check.c)
target_link_libraries(lowering_check PRIVATE yieldc::headers)
set_target_properties(lowering_check PROPERTIES POSITION_INDEPENDENT_CODE ON)

file(GLOB harness CONFIGURE_DEPENDS *.cpp)
add_sandbox_tests(lowering_tests ${harness})
add_dependencies(lowering_tests lowering_check)
target_compile_definitions(lowering_tests PRIVATE
    CHECK_LIBRARY="$<TARGET_FILE:lowering_check>"
    RUNTIME_LIBRARY="$<TARGET_FILE:yieldc_runtime>")
