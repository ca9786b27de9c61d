wildkin_shipped_plugin(unpacker libzip>=1.3)
