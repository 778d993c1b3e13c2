# The build steps of INFER. All such sources of a target are one program.
#
#     a.c -> a.yc.c.scan.json --+                    +--> a.yc.c.answers -> a.yc.c
#                               +--> program.json ---+
#     b.c -> b.yc.c.scan.json --+                    +--> b.yc.c.answers -> b.yc.c
#
# Any edit makes program.json anew. But a file's answers are copied only if they differ, and lowering
# depends on that copy alone.

# The C sources that can be scanned before anything of the program is lowered. `sources` are in the
# order of _yieldc_order_by_includes, whose `after_` variables this reads.
function(_yieldc_choose_scanned target root sources result)
    set(scanned "")
    set(late_headers "") # those that can't be made until the scan is over
    foreach(source IN LISTS sources)
        string(MD5 key "${source}")
        get_property(infers TARGET ${target} PROPERTY _YIELDC_INFERS_${key})
        get_property(language SOURCE "${source}" PROPERTY LANGUAGE)
        _yieldc_is_header("${source}" is_header)
        if(is_header OR NOT (language STREQUAL "C" OR (NOT language AND source MATCHES "\\.c$")))
            set(infers FALSE)
        endif()
        set(waits FALSE)
        foreach(header IN LISTS after_${key})
            if(header IN_LIST late_headers)
                set(waits TRUE)
            endif()
        endforeach()
        if(infers AND waits)
            message(STATUS "yieldc_sources(${target}): ${source} needs a header that is generated "
                           "after the scan, so it is left out of it")
        elseif(infers)
            list(APPEND scanned "${source}")
        endif()
        if(infers OR waits)
            _yieldc_provided_header("${source}" header)
            list(APPEND late_headers "${root}/${header}")
        endif()
    endforeach()
    set(${result} "${scanned}" PARENT_SCOPE)
endfunction()

function(_yieldc_add_program_rule target root scanned)
    set(scans "")
    set(no_twins "")
    foreach(source IN LISTS scanned)
        _yieldc_describe_outputs("${source}" "${root}")
        list(APPEND scans "${lowered}.scan.json")
        string(MD5 key "${source}")
        get_property(options TARGET ${target} PROPERTY _YIELDC_OPTIONS_${key})
        list(FILTER options INCLUDE REGEX "^--no-twin=")
        list(APPEND no_twins ${options})
    endforeach()
    list(REMOVE_DUPLICATES no_twins)
    if(scans)
        add_custom_command(
            OUTPUT "${root}/program.json"
            COMMAND yieldc::yieldc --scan ${scans} ${no_twins} -o "${root}/program.json"
            DEPENDS ${scans}
            COMMENT "Finding the functions that must be able to pause"
            VERBATIM)
    endif()
endfunction()

# Reads the variables of _yieldc_add_rule, and adds to its `options` and `depends`.
function(_yieldc_add_scan_rules source root)
    set(flags "")
    list(FIND options "--" dashes)
    if(dashes GREATER_EQUAL 0)
        list(SUBLIST options ${dashes} -1 flags)
    endif()
    add_custom_command(
        OUTPUT "${lowered}.scan.json"
        COMMAND yieldc::yieldc --scan "${source}" -o "${lowered}.scan.json"
                --depfile "${lowered}.scan.d" --depfile-style=plain --header "${root}/${header}"
                -p "${database}" ${flags}
        DEPENDS ${depends}
        DEPFILE "${lowered}.scan.d"
        COMMENT "Scanning ${shown}"
        VERBATIM COMMAND_EXPAND_LISTS)

    # The name is that of stampName() in tool/scans/stamps.cpp.
    string(MD5 stamp "${source}")
    if(reading)
        set(reading "Reading the answers for ${shown}")
    endif()
    add_custom_command(
        OUTPUT "${lowered}.answers"
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${root}/program.json.answers/${stamp}"
                "${lowered}.answers"
        DEPENDS "${root}/program.json"
        COMMENT "${reading}"
        VERBATIM)
    set(options "--program=${root}/program.json" ${options} PARENT_SCOPE)
    set(depends ${depends} "${lowered}.answers" PARENT_SCOPE)
endfunction()
