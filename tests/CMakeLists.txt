# Tests lie as the source does, and are found by their place. See docs/developing.md.
pkg_check_modules(test_libraries REQUIRED IMPORTED_TARGET cmocka>=1.1 libcjson)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(harness STATIC ${support_sources})
target_include_directories(harness PUBLIC support)
target_link_libraries(harness PUBLIC libwildkin PkgConfig::test_libraries Threads::Threads)
target_link_options(harness INTERFACE LINKER:--undefined=select_case)
target_compile_definitions(harness PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}"
    PROGRAM="${PROJECT_BINARY_DIR}/bin/wildkin")

# Sets `result` to the files of this tree whose path from here matches `pattern`.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     *.c *.scenario extra.cmake)
list(FILTER test_files EXCLUDE REGEX "^(node_modules|releases/[0-9.]+)/")
# Without an optional plugin its tests go, and so do those that take in the whole product. The
# harness skips any other case that asks for it.
get_property(left_out GLOBAL PROPERTY WILDKIN_LEFT_OUT)
if(left_out)
    string(JOIN "|" names ${left_out})
    list(FILTER test_files EXCLUDE REGEX "^(plugins/(${names})|bench|docs|fuzz|releases)/")
    target_compile_definitions(harness PRIVATE PLUGINS_LEFT_OUT)
endif()
function(find_test_files result pattern)
    list(FILTER test_files INCLUDE REGEX ${pattern})
    set(${result} ${test_files} PARENT_SCOPE)
endfunction()

# Each case of AREA/test_NAME.c is the test AREA/test_NAME/CASE. ctest lists them as it starts.
set(case_list "include(${CMAKE_CURRENT_SOURCE_DIR}/support/cases.cmake)\n")
find_test_files(test_sources "/test_[^/]+\\.c$")
foreach(source IN LISTS test_sources)
    string(REGEX REPLACE "\\.c$" "" name ${source})
    string(REPLACE "/" "_" target ${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE harness)
    string(APPEND case_list "add_cases(${name} [[${CMAKE_CURRENT_SOURCE_DIR}/${source}]] "
                            "[[${CMAKE_CURRENT_BINARY_DIR}/${target}]])\n")
endforeach()
file(CONFIGURE OUTPUT cases.cmake CONTENT ${case_list} @ONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/cases.cmake)

# AREA/mods/NAME.c is a plugin for the tests to load.
find_test_files(mod_sources "/mods/[^/]+\\.c$")
foreach(source IN LISTS mod_sources)
    get_filename_component(name ${source} NAME_WE)
    wildkin_add_plugin(test_mod_${name} ${source})
    set_target_properties(test_mod_${name} PROPERTIES
        OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/mods)
endforeach()

# Each folder AREA/scenarios is one test.
find_test_files(scenario_folders "/scenarios/[^/]+\\.scenario$")
list(TRANSFORM scenario_folders REPLACE "/[^/]+$" "")
list(REMOVE_DUPLICATES scenario_folders)
foreach(folder IN LISTS scenario_folders)
    add_test(NAME ${folder} COMMAND wildkin test ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
endforeach()

find_test_files(extras "/extra\\.cmake$")
foreach(extra IN LISTS extras)
    include(${extra})
endforeach()

# A script that cannot run here says why, and exits with 77.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES SKIP_RETURN_CODE 77)

# The longest start first, or a fresh build's run would end with one of them alone.
foreach(name plugins/inspector/page plugins/inspector/editor plugins/inspector/truth
             releases/wrong_headers bench/soak/brief)
    if(TEST ${name})
        set_property(TEST ${name} PROPERTY COST 60)
    endif()
endforeach()
