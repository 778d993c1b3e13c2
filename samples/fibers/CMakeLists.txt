foreach(program exchange million)
    add_executable(${program} ${program}.c)
    target_link_libraries(${program} PRIVATE yieldc::runtime)
endforeach()
