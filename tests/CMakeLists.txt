pkg_check_modules(test_libraries REQUIRED IMPORTED_TARGET cmocka libcjson)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(harness STATIC ${support_sources})
target_include_directories(harness PUBLIC support)
target_link_libraries(harness PUBLIC libwildkin PkgConfig::test_libraries Threads::Threads)
target_compile_definitions(harness PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}"
    PROGRAM="${PROJECT_BINARY_DIR}/bin/wildkin")

# AREA/test_NAME.c is the test AREA/test_NAME.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS test_sources)
    string(REGEX REPLACE "\\.c$" "" name ${source})
    string(REPLACE "/" "_" target ${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE harness)
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

# AREA/mods/NAME.c is a plugin for the tests to load.
file(GLOB mod_sources CONFIGURE_DEPENDS */mods/*.c)
foreach(source IN LISTS mod_sources)
    get_filename_component(name ${source} NAME_WE)
    wildkin_add_plugin(test_mod_${name} ${source})
    set_target_properties(test_mod_${name} PROPERTIES
        OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/mods)
endforeach()

# Each folder under scenarios/ is one test.
file(GLOB areas CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     scenarios/*)
foreach(area IN LISTS areas)
    add_test(NAME ${area} COMMAND wildkin test ${CMAKE_CURRENT_SOURCE_DIR}/${area})
endforeach()

file(GLOB extras CONFIGURE_DEPENDS */extra.cmake)
foreach(extra IN LISTS extras)
    include(${extra})
endforeach()

# The longest start first, or a fresh build's run would end with one of them alone.
foreach(name inspector/page releases/wrong_headers save/test_mishaps soak/brief
             wilds/test_world_threads world/test_world_threads)
    if(TEST ${name})
        set_property(TEST ${name} PROPERTY COST 60)
    endif()
endforeach()
