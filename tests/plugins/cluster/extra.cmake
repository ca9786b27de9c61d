pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
add_library(test_broker STATIC ${CMAKE_CURRENT_LIST_DIR}/broker.c)
target_link_libraries(test_broker PUBLIC harness PkgConfig::nats)
target_link_libraries(plugins_cluster_test_chaos PRIVATE test_broker)
target_link_libraries(plugins_cluster_test_worlds PRIVATE test_broker)

# Under the sanitizers, test_worlds covers the same C.
if(NOT WILDKIN_SANITIZE)
    add_test(NAME plugins/cluster/javascript COMMAND node ${CMAKE_CURRENT_LIST_DIR}/client.test.js)
    set_tests_properties(plugins/cluster/javascript PROPERTIES
        TIMEOUT 300 ENVIRONMENT WILDKIN_BUILD=${PROJECT_BINARY_DIR})
endif()
