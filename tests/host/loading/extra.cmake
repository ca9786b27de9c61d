# A reload needs several builds of one source. Each is TEST_MOD(name), made with these definitions.
function(add_test_build name source)
    wildkin_add_plugin(${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/builds/${source})
    target_compile_definitions(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/mods)
endfunction()

foreach(build 1 2)
    add_test_build(ledger_${build} ledger.c BUILD=${build})
    add_test_build(ledger_pinned_${build} ledger.c BUILD=${build})
    target_link_options(ledger_pinned_${build} PRIVATE -z nodelete)
    add_test_build(witness_${build} witness.c BUILD=${build})
endforeach()
add_test_build(ledger_migrating ledger.c BUILD=3)
add_test_build(ledger_failing ledger.c BUILD=2 FAILS)

add_test_build(greeter_ash greeter.c NAME=ash)
add_test_build(greeter_birch greeter.c NAME=birch)
set_target_properties(greeter_ash greeter_birch PROPERTIES C_VISIBILITY_PRESET default)
add_test_build(greeter_copycat greeter.c NAME=copycat COMMAND=ash)
add_test_build(greeter_hen greeter.c NAME=hen NEEDS=egg)
add_test_build(greeter_egg greeter.c NAME=egg NEEDS=hen)
add_test_build(greeter_friend greeter.c NAME=friend NEEDS=faulty)
add_test_build(greeter_fixed greeter.c NAME=faulty)

foreach(flaw NEWER_SDK NO_ENTRY UNRESOLVED CRASHES HANGS)
    string(TOLOWER flawed_${flaw} name)
    add_test_build(${name} flawed.c ${flaw})
endforeach()

add_test_build(faulty faulty.c)
add_test_build(faulty_elements faulty_elements.c)
