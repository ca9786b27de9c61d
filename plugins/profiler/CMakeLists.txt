wildkin_shipped_plugin(profiler libxxhash>=0.8)
