wildkin_shipped_plugin(cluster OPTIONAL libnats>=3.4 libcjson>=1.7.13)
