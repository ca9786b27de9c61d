# find_package(wildkin) gives wildkin_add_plugin, and these targets:
#   wildkin::sdk      the headers, for plugins
#   wildkin::wildkin  libwildkin, for a program that embeds it
#   wildkin::program  the wildkin executable, for running a mod's scenarios from CTest
# Everything is found from this file's own place, so the tree may be moved.
if(NOT TARGET wildkin::sdk)
    get_filename_component(_wildkin_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
    get_filename_component(_wildkin_prefix "${_wildkin_prefix}/../../.." ABSOLUTE)

    add_library(wildkin::sdk INTERFACE IMPORTED)
    target_include_directories(wildkin::sdk INTERFACE "${_wildkin_prefix}/include")
    target_link_libraries(wildkin::sdk INTERFACE -lm)

    add_library(wildkin::wildkin SHARED IMPORTED)
    set_target_properties(wildkin::wildkin PROPERTIES
        IMPORTED_LOCATION "${_wildkin_prefix}/lib/libwildkin.so")
    target_link_libraries(wildkin::wildkin INTERFACE wildkin::sdk)

    add_executable(wildkin::program IMPORTED)
    set_target_properties(wildkin::program PROPERTIES
        IMPORTED_LOCATION "${_wildkin_prefix}/bin/wildkin")
    unset(_wildkin_prefix)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/WildkinPlugin.cmake")
