# The sanitizers would only slow a browser down; test_commands covers the C behind the page.
if(NOT WILDKIN_SANITIZE)
    foreach(name page editor truth source)
        add_test(NAME plugins/inspector/${name} COMMAND node ${CMAKE_CURRENT_LIST_DIR}/${name}.test.js)
        set_tests_properties(plugins/inspector/${name} PROPERTIES
            TIMEOUT 600 RESOURCE_LOCK chromium ENVIRONMENT WILDKIN_BUILD=${PROJECT_BINARY_DIR})
    endforeach()
endif()
