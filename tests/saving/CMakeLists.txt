file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_sandbox_tests(saving_tests ${sources})
