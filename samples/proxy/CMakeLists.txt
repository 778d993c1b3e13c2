add_executable(proxy)
yieldc_sources(proxy PRIVATE proxy.c OPTIONS --engine=stackless)
target_compile_definitions(proxy PRIVATE _GNU_SOURCE) # for accept4
