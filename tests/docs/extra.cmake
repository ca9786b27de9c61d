add_test(NAME docs/reference
         COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/reference.py --check $<TARGET_FILE:wildkin>)
