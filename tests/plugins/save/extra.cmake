foreach(build 1 2)
    wildkin_add_plugin(vault_${build} ${CMAKE_CURRENT_LIST_DIR}/builds/vault.c)
    target_compile_definitions(vault_${build} PRIVATE BUILD=${build})
    set_target_properties(vault_${build} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/mods)
endforeach()
