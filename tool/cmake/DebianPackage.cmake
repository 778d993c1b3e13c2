# `cpack` in the build directory makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The yieldc developers")
set(CPACK_PACKAGE_DESCRIPTION
    "yieldc turns C functions that yield into plain C state machines, for any C compiler.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What that scan misses: libLLVM, which is reached through a link, and Clang's built-in headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${llvm_major}, libclang-common-${llvm_major}-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.21), gdb, graphviz")
include(CPack)
