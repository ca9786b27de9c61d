# fuzz_NAME.c is the libFuzzer target NAME. Other builds only compile these sources.
function(add_fuzz_target name)
    cmake_parse_arguments(PARSE_ARGV 1 "" "" "INSIDE" "")
    set(target fuzz_${name})
    set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${target}.c)
    if(WILDKIN_SANITIZE MATCHES fuzzer)
        add_executable(${target} ${source})
        target_link_options(${target} PRIVATE -fsanitize=fuzzer -u LLVMFuzzerInitialize)
        # Beside `wildkin`, the host's objects find the plugins.
        set_target_properties(${target} PROPERTIES
                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    else()
        add_library(${target} OBJECT ${source})
    endif()
    target_link_libraries(${target} PRIVATE fuzz_support)
    if(_INSIDE)
        # It calls a plugin's private functions, whose names may be the host's too.
        target_include_directories(${target} BEFORE PRIVATE ${PROJECT_SOURCE_DIR}/plugins/${_INSIDE})
        target_link_libraries(${target} PRIVATE $<TARGET_OBJECTS:${_INSIDE}> libwildkin
                                                PkgConfig::fuzz_zip)
    else()
        target_link_libraries(${target} PRIVATE host_objects)
    endif()
endfunction()

pkg_check_modules(fuzz_zip REQUIRED IMPORTED_TARGET libzip)
add_library(fuzz_support STATIC ${CMAKE_CURRENT_LIST_DIR}/support.c ${CMAKE_CURRENT_LIST_DIR}/worlds.c)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/host)
target_link_libraries(fuzz_support PUBLIC wildkin::sdk PkgConfig::test_libraries)
target_compile_definitions(fuzz_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(name commands elf expression ini pool restore role zip)
    add_fuzz_target(${name})
endforeach()
add_fuzz_target(json INSIDE assets)
add_fuzz_target(scenario INSIDE scenario)

add_executable(forged_indexes ${CMAKE_CURRENT_LIST_DIR}/forged_indexes.c)
target_link_libraries(forged_indexes PRIVATE fuzz_support host_objects)
add_test(NAME fuzz/forged_indexes COMMAND forged_indexes)
