add_test(NAME docs/reference
         COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/reference.py --check $<TARGET_FILE:wildkin>)
add_test(NAME docs/man_page
         COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/man_page.py --check $<TARGET_FILE:wildkin>)
add_test(NAME docs/layers COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/layers.py)
