# Read by ctest. A test for each cmocka case lets one that skips show as skipped.
function(add_cases name source program)
    file(READ ${source} text)
    string(REGEX MATCHALL "\nstatic void[ \n][a-z0-9_]+\\(void \\*\\*state\\)" heads "${text}")
    foreach(head IN LISTS heads)
        string(REGEX MATCH "([a-z0-9_]+)\\(" _ "${head}")
        set(case ${CMAKE_MATCH_1})
        add_test(${name}/${case} ${program})
        # The allocator counts its per-thread cache as in use, which would look like a leak.
        set_tests_properties(${name}/${case} PROPERTIES
            ENVIRONMENT "WILDKIN_TEST_CASE=${case};GLIBC_TUNABLES=glibc.malloc.tcache_count=0"
            SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]"
            FAIL_REGULAR_EXPRESSION "\\] 0 test\\(s\\) run"
            TIMEOUT 600)
    endforeach()
    if(NOT heads)
        message(FATAL_ERROR "${source} has no `static void NAME(void **state)`")
    endif()
endfunction()
