# There is no mod under the sanitizers, whose runtimes the server lacks.
if(TARGET luanti)
    foreach(build 2 3)
        wildkin_add_plugin(luanti_tally${build} ${CMAKE_CURRENT_LIST_DIR}/mods/luanti_tally.c)
        target_compile_definitions(luanti_tally${build} PRIVATE BUILD=${build})
        set_target_properties(luanti_tally${build} PROPERTIES
                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/mods)
    endforeach()

    file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/cases.py cases REGEX "^def test_")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/cases.py)
    list(TRANSFORM cases REPLACE "^def test_([a-z0-9_]+).*" "\\1")
    foreach(case IN LISTS cases)
        add_test(NAME bridges/luanti/${case}
                 COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/cases.py ${PROJECT_BINARY_DIR} ${case})
    endforeach()
endif()

add_test(NAME bridges/luanti/pack
         COMMAND wildkin check --pack ${PROJECT_SOURCE_DIR}/assets/wilds
                 ${PROJECT_SOURCE_DIR}/bridges/luanti/mod/pack)
