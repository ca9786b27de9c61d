# wildkin_add_plugin(NAME SOURCE... [PACK FOLDER]) builds NAME.so.
#
# With PACK it also builds the whole mod as package/NAME.zip, from the plugin and from FOLDER's
# manifest.json, Server/ and defaults.ini. The target is NAME_package, and it is built by default.
function(wildkin_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 mod "" PACK "")
    add_library(${name} MODULE ${mod_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE wildkin::sdk)
    # Contraction would make a world's hash depend on the processor.
    target_compile_options(${name} PRIVATE -ffp-contract=off)
    set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                                             CXX_VISIBILITY_PRESET hidden)
    if(mod_PACK)
        _wildkin_add_package(${name} "${mod_PACK}")
    endif()
endfunction()

function(_wildkin_add_package name pack)
    get_filename_component(pack "${pack}" ABSOLUTE)
    if(NOT EXISTS "${pack}/manifest.json")
        message(FATAL_ERROR "wildkin_add_plugin(${name}): ${pack} has no manifest.json")
    endif()
    file(GLOB parts CONFIGURE_DEPENDS "${pack}/manifest.json" "${pack}/defaults.ini" "${pack}/Server")
    file(GLOB_RECURSE assets FOLLOW_SYMLINKS CONFIGURE_DEPENDS "${pack}/Server/*")
    set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_package.dir")
    set(zip "${PROJECT_BINARY_DIR}/package/${name}.zip")

    # The list changes when a file is deleted, which no timestamp would show.
    file(GENERATE OUTPUT "${work}/files.txt" CONTENT "${parts};${assets}")
    set(copies)
    set(names plugins)
    foreach(part IN LISTS parts)
        get_filename_component(part_name "${part}" NAME)
        list(APPEND names ${part_name})
        if(IS_DIRECTORY "${part}")
            list(APPEND copies COMMAND "${CMAKE_COMMAND}" -E copy_directory "${part}" "${work}/mod/Server")
        else()
            list(APPEND copies COMMAND "${CMAKE_COMMAND}" -E copy "${part}" "${work}/mod")
            list(APPEND assets "${part}")
        endif()
    endforeach()

    # It is renamed into place, so a watching server never sees half of it.
    add_custom_command(OUTPUT "${zip}" DEPENDS ${name} ${assets} "${work}/files.txt" VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${work}/mod"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${work}/mod/plugins" "${PROJECT_BINARY_DIR}/package"
        COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:${name}>" "${work}/mod/plugins"
        ${copies}
        COMMAND "${CMAKE_COMMAND}" -E chdir "${work}/mod"
                "${CMAKE_COMMAND}" -E tar cf ../mod.zip --format=zip ${names}
        COMMAND "${CMAKE_COMMAND}" -E rename "${work}/mod.zip" "${zip}")
    add_custom_target(${name}_package ALL DEPENDS "${zip}")
endfunction()

# wildkin_add_test(NAME MOD SOURCE...) builds a cmocka program on <wildkin/testing.h>, whose worlds
# load MOD, and gives it to CTest. Without cmocka, CTest shows it as skipped.
function(wildkin_add_test name mod)
    find_library(WILDKIN_CMOCKA_LIBRARY cmocka)
    find_path(WILDKIN_CMOCKA_INCLUDE cmocka.h)
    if(NOT WILDKIN_CMOCKA_LIBRARY OR NOT WILDKIN_CMOCKA_INCLUDE)
        message(NOTICE "The test ${name} is skipped. It needs cmocka (Debian: libcmocka-dev).")
        add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E false)
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 1)
        return()
    endif()
    _wildkin_find_mod(${mod} path target)
    add_executable(${name} ${ARGN})
    add_dependencies(${name} ${target})
    target_compile_definitions(${name} PRIVATE "WK_TEST_MOD=\"${path}\"")
    target_include_directories(${name} PRIVATE "${WILDKIN_CMOCKA_INCLUDE}")
    target_link_libraries(${name} PRIVATE wildkin::wildkin "${WILDKIN_CMOCKA_LIBRARY}")
    add_test(NAME ${name} COMMAND ${name})
    _wildkin_preload_sanitizer(${name})
endfunction()

# wildkin_add_scenarios(NAME MOD PATH...) has CTest run `wildkin test` on them, with MOD's code.
function(wildkin_add_scenarios name mod)
    add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
             COMMAND wildkin::program test --plugin "$<TARGET_FILE:${mod}>" --set plugins.keep_loaded=true ${ARGN})
    _wildkin_preload_sanitizer(${name})
endfunction()

# The zip if there is one, and otherwise the .so.
function(_wildkin_find_mod mod path target)
    if(TARGET ${mod}_package)
        set(${path} "${PROJECT_BINARY_DIR}/package/${mod}.zip" PARENT_SCOPE)
        set(${target} ${mod}_package PARENT_SCOPE)
    else()
        set(${path} "$<TARGET_FILE:${mod}>" PARENT_SCOPE)
        set(${target} ${mod} PARENT_SCOPE)
    endif()
endfunction()

# Wildkin's programs load the mod too, and AddressSanitizer must be in a process from its start.
function(_wildkin_preload_sanitizer test)
    if("${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize=[a-z,-]*address")
        execute_process(COMMAND gcc -print-file-name=libasan.so
                        OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
        set_tests_properties(${test} PROPERTIES ENVIRONMENT "LD_PRELOAD=${runtime}")
    endif()
endfunction()
