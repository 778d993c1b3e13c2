add_sandbox_tests(docs_tests docs_test.cpp)
