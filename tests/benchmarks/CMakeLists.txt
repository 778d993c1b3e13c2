find_package(benchmark REQUIRED)

foreach(engine stackless stackful)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${engine}/CMakeLists.txt)
        add_subdirectory(${engine})
    endif()
endforeach()
