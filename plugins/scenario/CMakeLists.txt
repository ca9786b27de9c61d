wildkin_shipped_plugin(scenario libcjson>=1.7.13)
