wildkin_shipped_plugin(save OPTIONAL sqlite3>=3.31 libcjson libxxhash)
