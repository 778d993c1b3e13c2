add_executable(request_load load.c)
add_executable(echo_by_hand echo_by_hand.c)
add_executable(echo_in_tasks)
yieldc_sources(echo_in_tasks PRIVATE echo_in_tasks.c OPTIONS --engine=stackless)
foreach(program request_load echo_by_hand echo_in_tasks)
    target_compile_definitions(${program} PRIVATE _GNU_SOURCE)
endforeach()

find_package(Threads REQUIRED)
add_executable(http_in_awaitables http_in_awaitables.cpp)
target_include_directories(http_in_awaitables PRIVATE ${PROJECT_SOURCE_DIR}/samples/http)
target_include_directories(http_in_awaitables SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(http_in_awaitables PRIVATE Threads::Threads)
# Asio 1.22 does not see that Clang has them.
target_compile_definitions(http_in_awaitables PRIVATE ASIO_HAS_CO_AWAIT=1 ASIO_HAS_STD_COROUTINE=1)

add_custom_target(servers_benchmark
    DEPENDS request_load echo_by_hand echo_in_tasks http_in_awaitables http_server)
add_test(NAME ExtendedBenchmarks.ServersAnswerRightly
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py ${PROJECT_BINARY_DIR}
                 --requests 2000 --runs 1 --idle 100)
