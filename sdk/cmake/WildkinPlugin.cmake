# wildkin_add_plugin(NAME SOURCE...) builds NAME.so.
function(wildkin_add_plugin name)
    add_library(${name} MODULE ${ARGN})
    target_link_libraries(${name} PRIVATE wildkin::sdk)
    # Contraction would make a world's hash depend on the processor.
    target_compile_options(${name} PRIVATE -ffp-contract=off)
    set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                                             CXX_VISIBILITY_PRESET hidden)
endfunction()
