include(YieldcSources.cmake)

if(NOT YIELDC_BUILD_TOOL)
    _yieldc_import_tool("")
endif()
