include(YieldcSources.cmake)
if(NOT YIELDC_BUILD_TOOL)
    _yieldc_import_tool("")
endif()

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/yieldc)
configure_package_config_file(yieldcConfig.cmake.in yieldcConfig.cmake
    INSTALL_DESTINATION ${package_dir}
    PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_DATADIR)
# Independent of the architecture, since a cross build uses the host's package.
write_basic_package_version_file(yieldcConfigVersion.cmake
    COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT yieldcTargets NAMESPACE yieldc:: DESTINATION ${package_dir})
install(FILES
    ${CMAKE_CURRENT_BINARY_DIR}/yieldcConfig.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/yieldcConfigVersion.cmake
    YieldcCopyCommand.cmake YieldcHeaders.cmake YieldcProgram.cmake YieldcSources.cmake
    DESTINATION ${package_dir})
# A cross build makes its own library of these. They have their own copy of the headers, since the
# host's folder may be /usr/include.
install(DIRECTORY ../../runtime DESTINATION ${CMAKE_INSTALL_DATADIR}/yieldc)

# Paths start from the file's own folder, so that an installed tree can be moved.
foreach(folder BINDIR DATADIR INCLUDEDIR LIBDIR)
    file(RELATIVE_PATH to_${folder} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
         ${CMAKE_INSTALL_FULL_${folder}})
endforeach()
configure_file(yieldc.pc.in yieldc.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/yieldc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
