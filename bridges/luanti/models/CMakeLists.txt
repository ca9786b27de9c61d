# Turns the descriptions in creatures/ into the mod's meshes, textures and models.lua.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

file(GLOB descriptions CONFIGURE_DEPENDS creatures/*.model)
file(GLOB inputs CONFIGURE_DEPENDS creatures/*.part generator/*.py)
add_custom_command(OUTPUT ${LUANTI_MOD_DIR}/models/models.lua
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/build_models.py --prefix wildkin
            ${LUANTI_MOD_DIR}/models ${descriptions}
    DEPENDS build_models.py ${descriptions} ${inputs}
    COMMENT "Building the Luanti mod's models")
add_custom_target(luanti_models ALL DEPENDS ${LUANTI_MOD_DIR}/models/models.lua)

# Modders build their own creatures with the installed copy.
install(PROGRAMS build_models.py DESTINATION share/wildkin/models)
install(DIRECTORY creatures generator DESTINATION share/wildkin/models PATTERN __pycache__ EXCLUDE)
