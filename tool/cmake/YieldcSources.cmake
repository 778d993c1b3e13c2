# yieldc_sources(<target> [PRIVATE|PUBLIC] [INFER] <source>... [OPTIONS <option>...]
#                [DEPENDS <file>...])
#
# Lowers each source, compiles the result into the target, and provides "<name>.yc.h". A header
# is lowered to "<name>.yc.<extension>", with the flags of an empty source that stands in for it.
#
# Target properties don't tell all of a compiler's flags, so none is derived from them. Each source
# has two build steps instead:
#   1. copy the lowered file's entry out of compile_commands.json, if it changed;
#   2. run yieldc with that entry.
# Step 1 also waits for the generated headers that the source seems to include. It leaves its output
# alone, so that orders a first build, and the depfile alone decides what is lowered again.
# INFER puts more steps between the two: see YieldcProgram.cmake.

include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
    message(FATAL_ERROR "yieldc_sources() needs CMake 3.21 or later")
endif()
cmake_policy(VERSION 3.21)

include(${CMAKE_CURRENT_LIST_DIR}/YieldcHeaders.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/YieldcProgram.cmake)

function(yieldc_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PRIVATE;PUBLIC;INTERFACE;OPTIONS;DEPENDS")
    # Not one of those keywords, since it mustn't end the list that it stands in.
    set(infers FALSE)
    foreach(list arg_UNPARSED_ARGUMENTS arg_PRIVATE arg_PUBLIC arg_OPTIONS arg_DEPENDS)
        if("INFER" IN_LIST ${list})
            set(infers TRUE)
            list(REMOVE_ITEM ${list} INFER)
        endif()
    endforeach()
    _yieldc_check_call(${target})
    get_property(started TARGET ${target} PROPERTY _YIELDC_SOURCES SET)
    if(NOT started)
        _yieldc_defer_rules(${target})
    endif()

    # The rules may be made in another directory, and a target may not be defined yet.
    set(depends "")
    foreach(item IN LISTS arg_DEPENDS)
        if(NOT TARGET "${item}" AND NOT item MATCHES "\\$<")
            _yieldc_locate("${item}" path)
            get_source_file_property(generated "${path}" GENERATED)
            if(generated OR (EXISTS "${path}" AND NOT IS_DIRECTORY "${path}"))
                set(item "${path}")
            endif()
        endif()
        list(APPEND depends "${item}")
    endforeach()
    foreach(source IN LISTS arg_UNPARSED_ARGUMENTS arg_PRIVATE arg_PUBLIC)
        _yieldc_record_source(${target} "${source}" "${arg_OPTIONS}" "${depends}" ${infers})
    endforeach()

    # Properties, because target_link_libraries() won't mix its plain and keyword forms.
    set(library yieldc::runtime)
    _yieldc_output_root(${target} "$<CONFIG>" root)
    get_target_property(type ${target} TYPE)
    if(NOT started)
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${library})
        target_include_directories(${target} PRIVATE "${root}")
    endif()
    if(arg_PUBLIC)
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${library})
        target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${root}>")
    elseif(NOT started AND type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                     $<LINK_ONLY:${library}>)
    endif()
endfunction()

# Defines yieldc::yieldc as the user's choice, or else `bundled`, or else the one on the PATH.
function(_yieldc_import_tool bundled)
    if(NOT YIELDC_EXECUTABLE AND EXISTS "${bundled}")
        set(YIELDC_EXECUTABLE "${bundled}")
    endif()
    find_program(YIELDC_EXECUTABLE yieldc NO_CMAKE_FIND_ROOT_PATH DOC "The host's yieldc program")
    if(YIELDC_EXECUTABLE AND NOT TARGET yieldc::yieldc)
        add_executable(yieldc::yieldc IMPORTED GLOBAL)
        set_property(TARGET yieldc::yieldc PROPERTY IMPORTED_LOCATION "${YIELDC_EXECUTABLE}")
    endif()
endfunction()

function(_yieldc_check_call target)
    if(NOT TARGET ${target})
        set(problem "there is no such target; call add_executable() or add_library() first")
    elseif(DEFINED arg_INTERFACE)
        set(problem "INTERFACE sources have no flags to be lowered with; use PUBLIC")
    elseif("${arg_PRIVATE}${arg_PUBLIC}${arg_UNPARSED_ARGUMENTS}" STREQUAL "")
        set(problem "no source is given")
    elseif(NOT TARGET yieldc::yieldc)
        set(problem "the yieldc program was not found; set YIELDC_EXECUTABLE to the host's")
    elseif(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
        set(problem "${CMAKE_GENERATOR} doesn't export compiler flags; use Ninja or Makefiles")
    else()
        return()
    endif()
    message(FATAL_ERROR "yieldc_sources(${target}): ${problem}.")
endfunction()

# Rules belong to the target's directory, and at its end all sources and their properties are known.
function(_yieldc_defer_rules target)
    get_target_property(home ${target} SOURCE_DIR)
    set(directory "${CMAKE_CURRENT_SOURCE_DIR}")
    while(NOT directory STREQUAL home)
        get_directory_property(directory DIRECTORY "${directory}" PARENT_DIRECTORY)
        if(NOT directory)
            message(FATAL_ERROR "yieldc_sources(${target}): call it in ${home}, which defines the "
                                "target, or in a directory added from there.")
        endif()
    endwhile()
    cmake_language(EVAL CODE
        "cmake_language(DEFER DIRECTORY [[${home}]] CALL _yieldc_add_rules [[${target}]])")
endfunction()

# The full path of a listed file: in the source folder, unless the build folder generates it.
function(_yieldc_locate name result)
    cmake_path(ABSOLUTE_PATH name NORMALIZE OUTPUT_VARIABLE path)
    # Merely asking about the build folder's file makes CMake take the bare name to mean that one.
    if(NOT EXISTS "${path}")
        cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
        get_source_file_property(generated "${name}" GENERATED)
        if(generated)
            set(path "${name}")
        endif()
    endif()
    set(${result} "${path}" PARENT_SCOPE)
endfunction()

function(_yieldc_record_source target source options depends infers)
    if(source MATCHES "\\$<")
        message(FATAL_ERROR "yieldc_sources(${target}): '${source}' is not a file's plain name.")
    endif()
    _yieldc_locate("${source}" source)
    get_property(known TARGET ${target} PROPERTY _YIELDC_SOURCES)
    if(source IN_LIST known)
        message(FATAL_ERROR "yieldc_sources(${target}): '${source}' is given twice.")
    endif()
    string(MD5 key "${source}")
    set_property(TARGET ${target} APPEND PROPERTY _YIELDC_SOURCES "${source}")
    set_property(TARGET ${target} PROPERTY _YIELDC_OPTIONS_${key} "${options}")
    set_property(TARGET ${target} PROPERTY _YIELDC_DEPENDS_${key} "${depends}")
    set_property(TARGET ${target} PROPERTY _YIELDC_INFERS_${key} ${infers})
endfunction()

function(_yieldc_output_root target config result)
    get_target_property(root ${target} BINARY_DIR)
    string(APPEND root "/${target}.yc")
    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(multi_config)
        string(APPEND root "/${config}")
    endif()
    set(${result} "${root}" PARENT_SCOPE)
endfunction()

function(_yieldc_add_rules target)
    get_property(sources TARGET ${target} PROPERTY _YIELDC_SOURCES)
    _yieldc_usual_language(${target} "${sources}" usual_language)
    _yieldc_take_originals(${target} "${sources}" generated_headers)

    get_target_property(user_exports ${target} EXPORT_COMPILE_COMMANDS)
    if(user_exports)
        _yieldc_describe_originals(${target} "${sources}")
    endif()
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)

    # One rule serves all configurations: with one for each, any build would run them all.
    _yieldc_output_root(${target} "$<CONFIG>" root)
    _yieldc_order_by_includes(${target} "${root}" "${sources}" sources)
    _yieldc_choose_scanned(${target} "${root}" "${sources}" scanned)
    _yieldc_add_program_rule(${target} "${root}" "${scanned}")
    foreach(source IN LISTS sources)
        string(MD5 key "${source}")
        _yieldc_add_rule(${target} "${source}" "${root}" "${generated_headers};${after_${key}}")
    endforeach()

    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(configs only)
    if(multi_config)
        set(configs ${CMAKE_CONFIGURATION_TYPES})
    endif()
    foreach(config IN LISTS configs)
        _yieldc_output_root(${target} ${config} root)
        _yieldc_write_short_headers("${root}" "${sources}")
        foreach(source IN LISTS sources)
            _yieldc_prepare_compiled_file("${source}" "${root}")
        endforeach()
    endforeach()
endfunction()

# The language of a target's ".h" files: C++ if it has a C++ source, or if C is not enabled.
function(_yieldc_usual_language target sources result)
    get_property(listed TARGET ${target} PROPERTY SOURCES)
    list(JOIN CMAKE_CXX_SOURCE_FILE_EXTENSIONS "|" extensions)
    string(REPLACE "+" "\\+" extensions "${extensions}")
    if(CMAKE_CXX_COMPILER_LOADED
       AND (NOT CMAKE_C_COMPILER_LOADED OR "${sources};${listed};" MATCHES "\\.(${extensions})[;>]"))
        set(${result} CXX PARENT_SCOPE)
    else()
        set(${result} C PARENT_SCOPE)
    endif()
endfunction()

# Sets `lowered`; `compiled`, which is the same file or a header's stand-in; and `header_flag`,
# which tells yieldc a header's language. Reads the caller's `usual_language`.
function(_yieldc_describe_outputs source root)
    _yieldc_output_stem("${source}" stem)
    cmake_path(GET source EXTENSION LAST_ONLY extension)
    set(lowered "${root}/${stem}${extension}")
    set(compiled "${lowered}")
    set(header_flag "")
    _yieldc_is_header("${source}" is_header)
    if(is_header)
        get_property(language SOURCE "${source}" PROPERTY LANGUAGE)
        if(NOT language AND extension STREQUAL ".h")
            set(language ${usual_language})
        endif()
        if(language STREQUAL "C")
            set(compiled "${lowered}.c")
            set(header_flag -xc-header)
        else()
            set(compiled "${lowered}.cpp")
            set(header_flag -xc++-header)
        endif()
    endif()
    foreach(name lowered compiled header_flag)
        set(${name} "${${name}}" PARENT_SCOPE)
    endforeach()
endfunction()

# Removes the originals from the target, where add_executable() or a glob may have put them, and
# finds the headers that the target's other rules generate.
function(_yieldc_take_originals target originals generated_headers_result)
    get_property(listed TARGET ${target} PROPERTY SOURCES)
    set(kept "")
    set(generated_headers "")
    foreach(item IN LISTS listed)
        set(path "")
        if(NOT item MATCHES "\\$<|>$") # which may be part of a generator expression
            _yieldc_locate("${item}" path)
        endif()
        if(NOT path IN_LIST originals)
            list(APPEND kept "${item}")
        endif()
        if(path MATCHES "\\.(h|hh|hpp|hxx|inc|def)$")
            get_source_file_property(generated "${path}" GENERATED)
            if(generated)
                list(APPEND generated_headers "${path}")
            endif()
        endif()
    endforeach()
    set_property(TARGET ${target} PROPERTY SOURCES "${kept}")
    set(${generated_headers_result} "${generated_headers}" PARENT_SCOPE)
endfunction()

# Reads the caller's `scanned`.
function(_yieldc_add_rule target source root after)
    get_source_file_property(generated "${source}" GENERATED)
    if(NOT generated AND NOT EXISTS "${source}")
        message(FATAL_ERROR "yieldc_sources(${target}): '${source}' doesn't exist, and no rule "
                            "generates it.")
    endif()
    _yieldc_describe_outputs("${source}" "${root}")
    set(database "${lowered}.flags")

    string(MD5 key "${source}")
    get_property(options TARGET ${target} PROPERTY _YIELDC_OPTIONS_${key})
    list(FILTER options EXCLUDE REGEX "^--no-twin=") # which is for the scan
    set(outputs "${lowered}")
    set(entry "${lowered}")
    if(header_flag)
        if(NOT "--" IN_LIST options)
            list(APPEND options --)
        endif()
        list(APPEND options ${header_flag})
    else()
        _yieldc_provided_header("${source}" header)
        list(APPEND outputs "${root}/${header}")
        list(PREPEND options --header "${root}/${header}" --partial-header)
    endif()
    get_property(depends TARGET ${target} PROPERTY _YIELDC_DEPENDS_${key})
    get_property(object_depends SOURCE "${source}" PROPERTY OBJECT_DEPENDS)
    list(APPEND depends ${object_depends} "${source}" "${database}/compile_commands.json"
                "$<TARGET_FILE:yieldc::yieldc>")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/YieldcCopyCommand.cmake")
    file(RELATIVE_PATH shown "${CMAKE_SOURCE_DIR}" "${source}")
    set(reading "") # Make repeats this step, so it stays quiet there; Ninja must show something
    if(CMAKE_GENERATOR MATCHES "Ninja")
        set(reading "Reading the flags of ${shown}")
    endif()
    if(source IN_LIST scanned)
        set(entry "${source}") # which the scan finds too
        _yieldc_add_scan_rules("${source}" "${root}")
    endif()
    add_custom_command(
        OUTPUT "${database}/compile_commands.json"
        COMMAND "${CMAKE_COMMAND}" "-DFROM=${CMAKE_BINARY_DIR}" "-DTO=${database}"
                "-DFILE=${compiled}" "-DAS=${entry}" -P "${script}"
        DEPENDS "${CMAKE_BINARY_DIR}/compile_commands.json" "${script}" ${after}
        COMMENT "${reading}"
        VERBATIM)
    add_custom_command(
        OUTPUT ${outputs}
        COMMAND yieldc::yieldc "${source}" -o "${lowered}" --mark-copy --depfile "${lowered}.d"
                --depfile-style=plain -p "${database}" ${options}
        DEPENDS ${depends}
        DEPFILE "${lowered}.d"
        COMMENT "Lowering ${shown}"
        VERBATIM COMMAND_EXPAND_LISTS)
    target_sources(${target} PRIVATE "${compiled}" ${outputs})
endfunction()

# Gives the compiled file the properties of its original.
function(_yieldc_prepare_compiled_file source root)
    _yieldc_describe_outputs("${source}" "${root}")
    if(header_flag)
        file(CONFIGURE OUTPUT "${compiled}"
             CONTENT "typedef int yc_stand_in; /* yieldc lowers the header with these flags. */\n")
    endif()
    foreach(name COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS INCLUDE_DIRECTORIES LANGUAGE
                 SKIP_PRECOMPILE_HEADERS)
        get_property(value SOURCE "${source}" PROPERTY ${name})
        if(NOT "${value}" STREQUAL "")
            set_property(SOURCE "${compiled}" PROPERTY ${name} "${value}")
        endif()
    endforeach()
    # The compiler looks beside the lowered file and yieldc beside the original: both need both.
    cmake_path(GET source PARENT_PATH source_folder)
    cmake_path(GET lowered PARENT_PATH lowered_folder)
    set(like_gcc GNU,Clang,AppleClang)
    set(has_iquote "$<COMPILE_LANG_AND_ID:C,${like_gcc}>,$<COMPILE_LANG_AND_ID:CXX,${like_gcc}>")
    set(search "$<IF:$<OR:${has_iquote}>,-iquote,-I>")
    set_property(SOURCE "${compiled}" APPEND PROPERTY COMPILE_OPTIONS
                 "${search}${source_folder}" "${search}${lowered_folder}")
    # A scanned source's command names a module map, which is made only after lowering.
    set_source_files_properties("${compiled}" PROPERTIES
                                SKIP_UNITY_BUILD_INCLUSION ON CXX_SCAN_FOR_MODULES OFF)
endfunction()

# A library that is never built, which gives clangd an entry for each original file.
function(_yieldc_describe_originals target sources)
    set(originals ${target}_yieldc_originals)
    add_library(${originals} OBJECT EXCLUDE_FROM_ALL ${sources})
    set_target_properties(${originals} PROPERTIES EXPORT_COMPILE_COMMANDS ON UNITY_BUILD OFF
                          CXX_SCAN_FOR_MODULES OFF LINKER_LANGUAGE ${usual_language})
    foreach(name COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        set_property(TARGET ${originals} PROPERTY ${name} "$<TARGET_PROPERTY:${target},${name}>")
    endforeach()
    foreach(name COMPILE_FLAGS C_STANDARD C_EXTENSIONS CXX_STANDARD CXX_EXTENSIONS LINK_LIBRARIES)
        get_property(value TARGET ${target} PROPERTY ${name})
        if(NOT "${value}" STREQUAL "")
            set_property(TARGET ${originals} PROPERTY ${name} "${value}")
        endif()
    endforeach()
endfunction()
