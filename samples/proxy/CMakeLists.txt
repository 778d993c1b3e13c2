add_executable(proxy)
yieldc_sources(proxy PRIVATE proxy.c OPTIONS --engine=stackless)
target_compile_definitions(proxy PRIVATE _GNU_SOURCE) # for accept4

add_executable(proxy_without_library)
yieldc_sources(proxy_without_library PRIVATE without_library.c OPTIONS --engine=stackless)
target_compile_definitions(proxy_without_library PRIVATE _GNU_SOURCE)
