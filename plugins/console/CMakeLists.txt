wildkin_shipped_plugin(console OPTIONAL libedit>=3.1 libcjson>=1.7.13)
