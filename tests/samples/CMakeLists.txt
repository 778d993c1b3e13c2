add_sandbox_tests(sample_tests gzip_test.cpp samples_test.cpp)
add_dependencies(sample_tests backtrack callback counter gunzip threads tokenizer)
