add_sandbox_tests(target_tests
    chips_test.cpp everywhere_test.cpp target.cpp webassembly_test.cpp windows_test.cpp
    ../lowering/case.cpp)
