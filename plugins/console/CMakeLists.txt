wildkin_shipped_plugin(console libedit libcjson)
target_link_libraries(console PRIVATE Threads::Threads)
