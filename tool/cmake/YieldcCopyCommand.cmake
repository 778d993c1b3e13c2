# cmake -DFROM=<folder> -DTO=<folder> -DFILE=<source> -DAS=<file> -P YieldcCopyCommand.cmake
#
# Copies one file's entry from one compile_commands.json to another, which keeps its time if the
# entry is the same. CMake wrote the first, so a search finds the entry without parsing them all.
# The copy is the entry of the file AS.
cmake_minimum_required(VERSION 3.21)

file(READ "${FROM}/compile_commands.json" database)
string(FIND "${database}" "\"file\": \"${FILE}\"" middle)
if(middle EQUAL -1)
    message(FATAL_ERROR "yieldc: ${FROM}/compile_commands.json has no command for ${FILE}. "
                        "Is its language enabled in project()?")
endif()
string(SUBSTRING "${database}" 0 ${middle} before)
string(FIND "${before}" "\n{" begin REVERSE)
string(SUBSTRING "${database}" ${begin} -1 rest)
string(FIND "${rest}" "\n}" length)
string(SUBSTRING "${rest}" 0 ${length} entry)
# CMake leaves the build tool's own escape of a dollar sign in the command.
string(REPLACE "\\\\$$" "\\\\$" entry "${entry}")
string(REPLACE "\"file\": \"${FILE}\"" "\"file\": \"${AS}\"" entry "${entry}")

file(CONFIGURE OUTPUT "${TO}/compile_commands.json" CONTENT "[@entry@\n}\n]\n" @ONLY)
