wildkin_shipped_plugin(instruction libxxhash>=0.8)
