if(NOT WILDKIN_SANITIZE)
    add_test(NAME bridges/models COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/models.py)
endif()
