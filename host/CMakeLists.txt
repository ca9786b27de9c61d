pkg_check_modules(host_libraries REQUIRED IMPORTED_TARGET inih>=53 libxxhash>=0.8)

# The library exports only its public functions, and the fuzzers need more.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(program|probe)/")
add_library(host_objects OBJECT ${sources})
target_include_directories(host_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(host_objects PUBLIC WILDKIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(host_objects PUBLIC support PkgConfig::host_libraries Threads::Threads
                                          ${CMAKE_DL_LIBS})

add_library(libwildkin SHARED)
add_library(wildkin::wildkin ALIAS libwildkin)
target_link_libraries(libwildkin PRIVATE host_objects PUBLIC wildkin::sdk)
set_target_properties(libwildkin PROPERTIES OUTPUT_NAME wildkin SOVERSION 1
                                            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

file(GLOB program_sources CONFIGURE_DEPENDS program/*.c)
add_executable(wildkin ${program_sources})
target_compile_definitions(wildkin PRIVATE WILDKIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(wildkin PRIVATE libwildkin support Threads::Threads)
set_target_properties(wildkin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                                         BUILD_WITH_INSTALL_RPATH ON
                                         INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../lib/wildkin/bundled")

# A thread that outlives the last host still runs the guard's clean-up.
target_link_options(libwildkin PRIVATE -z nodelete)

# A plugin may lean on the libm that the host has loaded, so the probe has it too.
add_executable(wildkin-probe probe/main.c)
target_include_directories(wildkin-probe PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_options(wildkin-probe PRIVATE LINKER:--no-as-needed)
target_link_libraries(wildkin-probe PRIVATE support ${CMAKE_DL_LIBS})
set_target_properties(wildkin-probe PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/wildkin
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/bundled)

# The tarball brings its libraries in lib/wildkin/bundled. Plugins run from private copies, so only a
# program's RPATH can lead them there; the newer RUNPATH is not inherited.
target_link_options(wildkin PRIVATE LINKER:--disable-new-dtags)
target_link_options(wildkin-probe PRIVATE LINKER:--disable-new-dtags)
add_dependencies(host_objects wildkin-probe)

install(TARGETS wildkin libwildkin RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(TARGETS wildkin-probe RUNTIME DESTINATION lib/wildkin)
