wildkin_shipped_plugin(cluster libnats libcjson)
target_link_libraries(cluster PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
