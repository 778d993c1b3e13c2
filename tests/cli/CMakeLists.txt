add_sandbox_tests(cli_tests
    arguments_test.cpp compilers_test.cpp flags_test.cpp outputs_test.cpp reports_test.cpp
    inference_test.cpp launcher_test.cpp program_test.cpp)
