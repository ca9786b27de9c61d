wildkin_shipped_plugin(assets libcjson libzip)
