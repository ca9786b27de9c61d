# fuzz_NAME.c is the libFuzzer target NAME. In other builds driver.c takes libFuzzer's place, and the
# test fuzz/NAME gives the target `runs` seeded inputs.
function(add_fuzz_target name runs)
    cmake_parse_arguments(PARSE_ARGV 2 "" "" "INSIDE" "")
    set(target fuzz_${name})
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    add_executable(${target} ${here}/${target}.c)
    if(WILDKIN_SANITIZE MATCHES fuzzer)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer -u LLVMFuzzerInitialize)
    else()
        target_link_libraries(${target} PRIVATE fuzz_driver)
        add_test(NAME fuzz/${name} COMMAND sh -c [[python3 "$1" "$2" "$3" "$4" && "$5" "$6" "$4"/seeds/*]]
                 sh ${here}/seeds.py ${PROJECT_BINARY_DIR} ${name} ${PROJECT_BINARY_DIR}/runs/${name}
                 $<TARGET_FILE:${target}> ${runs})
        set_tests_properties(fuzz/${name} PROPERTIES TIMEOUT 600)
    endif()
    target_link_libraries(${target} PRIVATE fuzz_support)
    if(_INSIDE)
        # It calls a plugin's private functions, whose names may be the host's too.
        target_include_directories(${target} BEFORE PRIVATE ${PROJECT_SOURCE_DIR}/plugins/${_INSIDE})
        target_link_libraries(${target} PRIVATE $<TARGET_OBJECTS:${_INSIDE}> libwildkin support
                                                PkgConfig::fuzz_zip)
    else()
        target_link_libraries(${target} PRIVATE host_objects)
    endif()
endfunction()

pkg_check_modules(fuzz_zip REQUIRED IMPORTED_TARGET libzip inih)
add_library(fuzz_support STATIC ${CMAKE_CURRENT_LIST_DIR}/forge.c ${CMAKE_CURRENT_LIST_DIR}/support.c
                                ${CMAKE_CURRENT_LIST_DIR}/parcels.c ${CMAKE_CURRENT_LIST_DIR}/worlds.c)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/host)
target_link_libraries(fuzz_support PUBLIC support wildkin::sdk PkgConfig::test_libraries)
target_compile_definitions(fuzz_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_library(fuzz_driver OBJECT ${CMAKE_CURRENT_LIST_DIR}/driver.c)
target_link_libraries(fuzz_driver PRIVATE fuzz_support)

add_fuzz_target(commands 40)
add_fuzz_target(elf 500)
add_fuzz_target(expression 2000)
add_fuzz_target(ini 500)
add_fuzz_target(json 1000 INSIDE assets)
add_fuzz_target(parcel 60)
add_fuzz_target(pool 1000)
add_fuzz_target(restore 60)
add_fuzz_target(role 100)
add_fuzz_target(scenario 500 INSIDE scenario)
add_fuzz_target(zip 100)

add_executable(forged_state ${CMAKE_CURRENT_LIST_DIR}/forged_state.c)
target_link_libraries(forged_state PRIVATE fuzz_support host_objects)
add_test(NAME fuzz/forged_state COMMAND forged_state)
