wildkin_shipped_plugin(journal libxxhash>=0.8)
