# Compiler settings and the build tree's layout, which mirrors an installed one.

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_definitions(_GNU_SOURCE)
# Contraction would make results depend on the processor.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -ffp-contract=off -fno-math-errno)
if(WILDKIN_WERROR)
    add_compile_options(-Werror)
endif()
if(WILDKIN_SANITIZE)
    add_compile_options(-fsanitize=${WILDKIN_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${WILDKIN_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# libwildkin finds the plugins and the data from its own place.
set(WILDKIN_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/wildkin/plugins)
set(WILDKIN_DATA_DIR ${PROJECT_BINARY_DIR}/share/wildkin)
file(MAKE_DIRECTORY ${WILDKIN_PLUGIN_DIR} ${WILDKIN_DATA_DIR})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${WILDKIN_DATA_DIR}/assets SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${WILDKIN_DATA_DIR}/config SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plugins/inspector/page ${WILDKIN_DATA_DIR}/inspector SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/templates ${WILDKIN_DATA_DIR}/templates SYMBOLIC)

# Adds each folder under `parent` that has a CMakeLists.txt.
function(wildkin_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# wildkin_shipped_plugin(NAME [OPTIONAL] [LIBRARY...]) builds every .c under the current folder.
# Each library is a pkg-config name with its least version. An OPTIONAL plugin is left out if one is
# missing, here or when it is loaded, and tools start without it. The host learns both from
# NAME.optional.
function(wildkin_shipped_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 plugin OPTIONAL "" "")
    set(libraries ${plugin_UNPARSED_ARGUMENTS})
    if(plugin_OPTIONAL)
        string(JOIN ", " wanted ${libraries})
        file(CONFIGURE OUTPUT ${WILDKIN_PLUGIN_DIR}/${name}.optional CONTENT "${wanted}\n")
        install(FILES ${WILDKIN_PLUGIN_DIR}/${name}.optional DESTINATION lib/wildkin/plugins)
        pkg_check_modules(${name}_libraries QUIET IMPORTED_TARGET ${libraries})
        if(NOT ${name}_libraries_FOUND OR NOT WILDKIN_OPTIONAL_PLUGINS)
            message(NOTICE "The plugin ${name} is left out. It needs ${wanted}.")
            file(REMOVE ${WILDKIN_PLUGIN_DIR}/${name}.so)
            set_property(GLOBAL APPEND PROPERTY WILDKIN_LEFT_OUT ${name})
            return()
        endif()
    elseif(libraries)
        pkg_check_modules(${name}_libraries REQUIRED IMPORTED_TARGET ${libraries})
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    wildkin_add_plugin(${name} ${sources})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE support Threads::Threads ${CMAKE_DL_LIBS})
    target_compile_definitions(${name} PRIVATE WILDKIN_VERSION="${PROJECT_VERSION}")
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${WILDKIN_PLUGIN_DIR})
    if(libraries)
        target_link_libraries(${name} PRIVATE PkgConfig::${name}_libraries)
    endif()
    install(TARGETS ${name} LIBRARY DESTINATION lib/wildkin/plugins)
endfunction()
