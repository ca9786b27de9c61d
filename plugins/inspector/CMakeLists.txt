wildkin_shipped_plugin(inspector libcjson>=1.7.13)
