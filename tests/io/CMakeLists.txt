add_sandbox_tests(io_tests io_test.cpp)
