# Each example is a project of its own. Here it finds the SDK in the build tree.
set(wildkin_DIR ${PROJECT_BINARY_DIR}/lib/cmake/wildkin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
wildkin_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
