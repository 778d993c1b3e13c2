add_sandbox_tests(sample_tests gzip_test.cpp images_test.cpp json_test.cpp proxy_test.cpp samples_test.cpp)
target_link_libraries(sample_tests PRIVATE json_parser)
add_dependencies(sample_tests backtrack callback counter gunzip gunzip_part images quest quest2 json pipeline threads tokenizer tree)
if(YIELDC_EXTENDED_TESTS)
    add_test(NAME ExtendedSamples.HttpServer
             COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/http_clients.py $<TARGET_FILE:http_server>)
endif()
