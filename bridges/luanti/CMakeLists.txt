# Builds the Luanti mod as a folder that is ready to copy.
pkg_check_modules(luajit luajit)
if(NOT luajit_FOUND OR WILDKIN_SANITIZE)
    message(STATUS "The Luanti mod is left out: it needs LuaJIT's headers, and no sanitizer")
    return()
endif()
pkg_check_modules(bridge_libraries REQUIRED IMPORTED_TARGET libzip)

set(LUANTI_MOD_DIR ${PROJECT_BINARY_DIR}/lib/wildkin/luanti/wildkin)
set(runtime ${LUANTI_MOD_DIR}/runtime)

# Lua's own functions come from the server's process.
file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(luanti_bridge MODULE ${sources})
target_include_directories(luanti_bridge SYSTEM PRIVATE ${luajit_INCLUDE_DIRS})
target_link_libraries(luanti_bridge PRIVATE wildkin::wildkin PkgConfig::bridge_libraries
                                            Threads::Threads ${CMAKE_DL_LIBS} m)
# An RPATH, unlike a RUNPATH, also serves the libraries that libwildkin and its plugins need.
target_link_options(luanti_bridge PRIVATE LINKER:--disable-new-dtags)
set_target_properties(luanti_bridge PROPERTIES
    PREFIX "" OUTPUT_NAME bridge LIBRARY_OUTPUT_DIRECTORY ${runtime}
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/lib)

# Luanti has the prompt and the storage, and the tools belong to the `wildkin` program.
file(GLOB plugins RELATIVE ${PROJECT_SOURCE_DIR}/plugins ${PROJECT_SOURCE_DIR}/plugins/*/CMakeLists.txt)
list(TRANSFORM plugins REPLACE "/.*" "")
list(REMOVE_ITEM plugins balance cluster console diff journal lsp probe save scenario starter)
if(NOT TARGET web)
    list(REMOVE_ITEM plugins web)
endif()
list(TRANSFORM plugins REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE plugin_files)

file(GLOB_RECURSE data CONFIGURE_DEPENDS mod/* ${PROJECT_SOURCE_DIR}/assets/*
     ${PROJECT_SOURCE_DIR}/plugins/inspector/page/*)
add_custom_command(
    OUTPUT mod.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf lua pack runtime/lib runtime/share
    COMMAND ${CMAKE_COMMAND} -E make_directory plugins runtime/lib/wildkin/plugins
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/mod .
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE LICENSE.txt
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_SONAME_FILE:libwildkin> runtime/lib
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:wildkin-probe> runtime/lib/wildkin
    COMMAND ${CMAKE_COMMAND} -E copy ${plugin_files} runtime/lib/wildkin/plugins
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/assets
            runtime/share/wildkin/assets
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/plugins/inspector/page
            runtime/share/wildkin/inspector
    COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/mod.stamp
    DEPENDS ${data} libwildkin wildkin-probe ${plugins}
    WORKING_DIRECTORY ${LUANTI_MOD_DIR}
    COMMENT "Gathering the Luanti mod"
    VERBATIM)
file(MAKE_DIRECTORY ${LUANTI_MOD_DIR})

add_subdirectory(models)
add_custom_target(luanti ALL DEPENDS mod.stamp)
add_dependencies(luanti luanti_bridge luanti_models)

install(DIRECTORY ${LUANTI_MOD_DIR} DESTINATION lib/wildkin/luanti USE_SOURCE_PERMISSIONS)
