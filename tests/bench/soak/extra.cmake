file(GLOB soak_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_executable(wildkin-soak ${soak_sources})
target_link_libraries(wildkin-soak PRIVATE harness m)
add_dependencies(wildkin-soak test_mod_census)

# The sanitizers' allocators keep what is freed, so there only their own leak report counts.
add_test(NAME bench/soak/brief COMMAND wildkin-soak 0.15)
set_tests_properties(bench/soak/brief PROPERTIES TIMEOUT 600)
