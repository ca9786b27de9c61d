# Each numbered folder holds what one release promised. See docs/developing.md.
file(GLOB baselines CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/sdk.abi)
foreach(baseline IN LISTS baselines)
    get_filename_component(release ${baseline} DIRECTORY)
    get_filename_component(version ${release} NAME)
    add_test(NAME releases/${version}/kept
             COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/kept.py ${release} ${PROJECT_BINARY_DIR})
    if(NOT WILDKIN_SANITIZE)
        add_test(NAME releases/${version}/abi
                 COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/abi.py ${release})
    endif()
endforeach()

if(NOT WILDKIN_SANITIZE)
    add_test(NAME releases/contracts COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/contracts.py)
    add_test(NAME releases/wrong_headers COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/wrong_headers.py)
endif()
