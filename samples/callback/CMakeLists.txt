add_executable(callback)
yieldc_sources(callback PRIVATE callback.c)
target_compile_definitions(callback PRIVATE _XOPEN_SOURCE=700) # for nftw
