add_executable(counter)
yieldc_sources(counter PRIVATE counter.c)
