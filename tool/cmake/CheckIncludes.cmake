# cmake -DFOLDER=c/emit "-DUSES=model;text" -P CheckIncludes.cmake, in tool/
#
# Fails if a file in FOLDER includes a header from any other folder than those. The linker can't
# tell, since all the libraries end up in one program.

cmake_minimum_required(VERSION 3.21)
file(GLOB files ${FOLDER}/*.h ${FOLDER}/*.cpp)
foreach(file IN LISTS files)
    file(STRINGS ${file} directives REGEX "^#include \"")
    foreach(directive IN LISTS directives)
        string(REGEX REPLACE "^#include \"(.*)/[^/]*\".*" "\\1" included "${directive}")
        if(NOT included STREQUAL FOLDER AND NOT included IN_LIST USES)
            message(SEND_ERROR "${file}: ${directive}: ${FOLDER} may use only: ${USES}")
        endif()
    endforeach()
endforeach()
