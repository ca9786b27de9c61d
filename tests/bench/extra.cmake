file(GLOB bench_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_executable(wildkin-bench ${bench_sources})
target_link_libraries(wildkin-bench PRIVATE harness)
