set(golden python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/golden.py $<TARGET_FILE:yieldc::yieldc>)
add_test(NAME Golden.OutputsAreAsSaved COMMAND ${golden})
add_custom_target(refresh_golden COMMAND ${golden} --refresh VERBATIM)
