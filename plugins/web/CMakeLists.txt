wildkin_shipped_plugin(web OPTIONAL libmicrohttpd>=0.9.71 libcjson>=1.7.13)
