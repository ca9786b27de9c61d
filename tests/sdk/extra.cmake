# Each example's scenario, with the mods named after it loaded too.
function(add_example_test name)
    list(TRANSFORM ARGV REPLACE ".+" "--plugin;${PROJECT_BINARY_DIR}/examples/\\0.so")
    add_test(NAME sdk/examples/${name}
             COMMAND wildkin test ${ARGV} ${PROJECT_SOURCE_DIR}/sdk/examples/${name})
endfunction()

add_example_test(hunger)
add_example_test(orbit)
add_example_test(prospector)
add_example_test(tactics)
add_example_test(tumbleweed wind)
add_example_test(taming)

function(add_glow_build name)
    wildkin_add_plugin(glow_${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/builds/glow.c)
    target_compile_definitions(glow_${name} PRIVATE ${ARGN})
    set_target_properties(glow_${name} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/mods)
endfunction()

add_glow_build(ember NAME=ember)
add_glow_build(spark NAME=spark)
add_glow_build(renamed NAME=ember RENAMED)
add_glow_build(halo NAME=halo WRAPS)
add_glow_build(squatter NAME=squatter TYPE=SetFlag)
add_glow_build(veteran NAME=veteran TYPE=SetFlag OLDER_SDK)
add_glow_build(usurper NAME=usurper TYPE=SetFlag OVERRIDES)
add_glow_build(escort NAME=escort TYPE=SetFlag WRAPS)
add_glow_build(waiter NAME=waiter TYPE=Timeout WRAPS)
