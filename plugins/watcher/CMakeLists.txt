wildkin_shipped_plugin(watcher libxxhash>=0.8)
