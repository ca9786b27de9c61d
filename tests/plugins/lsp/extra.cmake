file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/cases.py cases REGEX "^def test_")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/cases.py)
list(TRANSFORM cases REPLACE "^def test_([a-z0-9_]+).*" "\\1")
foreach(case IN LISTS cases)
    add_test(NAME plugins/lsp/${case}
             COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/cases.py $<TARGET_FILE:wildkin> ${case})
endforeach()
