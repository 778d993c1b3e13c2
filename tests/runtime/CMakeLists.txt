add_subdirectory(api)
add_test(NAME Runtime.Native COMMAND runtime_test)
