add_executable(threads)
yieldc_sources(threads PRIVATE threads.c)
