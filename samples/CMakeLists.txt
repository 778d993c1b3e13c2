foreach(sample counter tokenizer threads gzip backtrack callback fibers server)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${sample}/CMakeLists.txt)
        add_subdirectory(${sample})
    endif()
endforeach()

# The Makefile sample's sources, so that they too get the project's warnings and linter.
add_executable(primes makefile/main.c)
yieldc_sources(primes PRIVATE makefile/sieve.c)
