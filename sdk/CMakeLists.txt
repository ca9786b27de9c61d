add_library(wildkin_sdk INTERFACE)
add_library(wildkin::sdk ALIAS wildkin_sdk)
target_include_directories(wildkin_sdk INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(wildkin_sdk INTERFACE m)

include(cmake/WildkinPlugin.cmake)
