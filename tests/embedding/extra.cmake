# A program that links a sanitized libwildkin must be built with the same sanitizers.
target_compile_definitions(embedding_test_game PRIVATE
    SANITIZER_FLAGS="$<$<BOOL:${WILDKIN_SANITIZE}>:-fsanitize=${WILDKIN_SANITIZE}>")
