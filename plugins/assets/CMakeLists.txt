wildkin_shipped_plugin(assets libcjson>=1.7.13 libzip>=1.3 inih)
