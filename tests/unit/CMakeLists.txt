# Tests of single stages of the tool, on small values made by hand.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE
    yieldc_plan yieldc_text yieldc_c_analysis yieldc_c_lower GTest::gmock GTest::gtest_main)
target_compile_options(unit_tests PRIVATE -O0)
# They take milliseconds, so one process runs them all.
add_test(NAME Unit COMMAND unit_tests)
