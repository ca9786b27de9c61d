wildkin_shipped_plugin(save sqlite3)
target_link_libraries(save PRIVATE Threads::Threads)
