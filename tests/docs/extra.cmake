add_test(NAME docs/reference
         COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/reference.py --check $<TARGET_FILE:wildkin>)
add_test(NAME docs/man_page
         COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/man_page.py --check $<TARGET_FILE:wildkin>)
add_test(NAME docs/layers COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/layers.py)
add_test(NAME docs/links COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/links.py)
add_test(NAME docs/names COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/names.py $<TARGET_FILE:wildkin>)

# The pages build programs with the reader's own flags, which cannot link a sanitized library.
if(NOT WILDKIN_SANITIZE)
    file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
    foreach(page ${PROJECT_SOURCE_DIR}/README.md ${pages})
        get_filename_component(name ${page} NAME_WE)
        add_test(NAME docs/examples/${name}
                 COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/examples.py $<TARGET_FILE:wildkin> ${page})
    endforeach()
    add_test(NAME docs/wrong_pages
             COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/wrong_pages.py $<TARGET_FILE:wildkin>)
endif()
