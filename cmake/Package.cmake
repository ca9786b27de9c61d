# Installs the data and the manual, and has CPack make a .deb and a tarball of the whole tree.

install(DIRECTORY assets config DESTINATION share/wildkin)
install(DIRECTORY inspector DESTINATION share/wildkin OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/wildkin)
install(FILES README.md DESTINATION share/doc/wildkin)
install(FILES LICENSE DESTINATION share/doc/wildkin RENAME copyright)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_PACKAGE_FILE_NAME wildkin-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Wildkin project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs creatures written as JSON roles, and mods written in C.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, gcc, libc6-dev, make, pkg-config")
include(CPack)
