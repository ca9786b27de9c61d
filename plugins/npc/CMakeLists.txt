wildkin_shipped_plugin(npc)
