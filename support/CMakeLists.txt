# Plumbing that the host and the shipped plugins link statically. It is never installed.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(support STATIC ${sources})
target_include_directories(support PUBLIC include)
target_link_libraries(support PUBLIC wildkin::sdk)

# Only for its header: a plugin that reads no ini should not need the library.
pkg_check_modules(inih REQUIRED inih)
target_include_directories(support PRIVATE ${inih_INCLUDE_DIRS})
