# `cpack` in the build directory makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The yieldc developers")
set(CPACK_PACKAGE_DESCRIPTION
    "yieldc turns C functions that yield into plain C state machines, for any C compiler.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang's built-in headers, such as <stddef.h>, which no library dependency brings.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libclang-common-${llvm_major}-dev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.21), gdb, graphviz")
include(CPack)
