# Run by CPack. Puts into the tarball every library that it needs but glibc's own, with their
# licences, so that it runs where nothing is installed. The .deb names them as dependencies instead.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
    return()
endif()

set(tree ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB plugins ${tree}/lib/wildkin/plugins/*.so)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${tree}/bin/wildkin MODULES ${plugins}
     RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so")
list(FILTER libraries EXCLUDE REGEX "/libwildkin\\.so")

set(licences ${tree}/share/doc/wildkin/bundled)
file(MAKE_DIRECTORY ${tree}/lib/wildkin/bundled ${licences})
foreach(library IN LISTS libraries)
    get_filename_component(name ${library} NAME)
    file(REAL_PATH ${library} real)
    file(COPY_FILE ${real} ${tree}/lib/wildkin/bundled/${name})

    get_filename_component(real_name ${real} NAME)
    execute_process(COMMAND dpkg-query --search "*/${real_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    if(EXISTS /usr/share/doc/${package}/copyright)
        file(COPY_FILE /usr/share/doc/${package}/copyright ${licences}/${package})
    else()
        message(WARNING "The licence of ${name} was not found. Add it before you pass the tarball on.")
    endif()
endforeach()

file(MAKE_DIRECTORY ${tree}/libexec)
file(RENAME ${tree}/bin/wildkin ${tree}/libexec/wildkin)
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/../packaging/launcher.sh ${tree}/bin/wildkin)
