wildkin_shipped_plugin(lsp libcjson>=1.7.13)
