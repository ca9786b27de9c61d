cmake_minimum_required(VERSION 3.21)
project(wildkin VERSION 1.1.0 LANGUAGES C DESCRIPTION "An NPC server and modding host")

option(WILDKIN_WERROR "Treat warnings as errors" OFF)
option(WILDKIN_TESTS "Build the tests" ON)
option(WILDKIN_OPTIONAL_PLUGINS "Build cluster, console, save and web, if their libraries are there" ON)
set(WILDKIN_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

include(cmake/Build.cmake)

add_subdirectory(sdk)
add_subdirectory(support)
add_subdirectory(host)
wildkin_add_subdirectories(plugins)
add_subdirectory(bridges/luanti)

if(WILDKIN_TESTS)
    enable_testing()
    add_subdirectory(sdk/examples)
    add_subdirectory(tests)
endif()

include(cmake/Package.cmake)
