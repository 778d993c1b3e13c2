foreach(sample counter tokenizer threads gzip images quest backtrack callback fibers server proxy http
        pipeline tree entities json)
    add_subdirectory(${sample})
endforeach()

# The Makefile sample's sources, so that they too get the project's warnings and linter.
add_executable(primes makefile/main.c)
yieldc_sources(primes PRIVATE makefile/sieve.c)
