# An 8051 with external RAM. Only coroutines that allocate frames need --stack-auto.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR mcs51)
set(CMAKE_C_COMPILER sdcc)
set(CMAKE_C_FLAGS_INIT "-mmcs51 --model-large --stack-auto")
