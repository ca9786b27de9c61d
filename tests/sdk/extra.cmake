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
