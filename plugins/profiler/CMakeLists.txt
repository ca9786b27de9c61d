wildkin_shipped_plugin(profiler libxxhash)
target_link_libraries(profiler PRIVATE Threads::Threads)
