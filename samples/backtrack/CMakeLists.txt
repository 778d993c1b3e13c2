add_executable(backtrack)
yieldc_sources(backtrack PRIVATE backtrack.c)
