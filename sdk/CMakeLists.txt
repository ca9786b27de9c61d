add_library(wildkin_sdk INTERFACE)
add_library(wildkin::sdk ALIAS wildkin_sdk)
target_include_directories(wildkin_sdk INTERFACE include)
target_link_libraries(wildkin_sdk INTERFACE m)

include(cmake/WildkinPlugin.cmake)

# The build tree is a prefix like an installed one, so a mod can be built against either.
include(CMakePackageConfigHelpers)
set(package_dir ${PROJECT_BINARY_DIR}/lib/cmake/wildkin)
configure_file(cmake/wildkin-config.cmake ${package_dir}/wildkin-config.cmake COPYONLY)
configure_file(cmake/WildkinPlugin.cmake ${package_dir}/WildkinPlugin.cmake COPYONLY)
write_basic_package_version_file(${package_dir}/wildkin-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
configure_file(wildkin.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/wildkin.pc @ONLY)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

install(DIRECTORY include/wildkin DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake ${PROJECT_BINARY_DIR}/lib/pkgconfig
        DESTINATION lib)
install(DIRECTORY examples templates DESTINATION share/wildkin
        REGEX "examples/(CMakeLists.txt|[^/]+/build)$" EXCLUDE)
