# A program that links a sanitized libwildkin must be built with the same sanitizers.
set(sanitizer_flags "")
if(WILDKIN_SANITIZE)
    set(sanitizer_flags -fsanitize=${WILDKIN_SANITIZE})
endif()
target_compile_definitions(plugins_game_test_game PRIVATE SANITIZER_FLAGS="${sanitizer_flags}")
