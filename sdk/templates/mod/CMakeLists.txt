cmake_minimum_required(VERSION 3.21)
project(@name@ C)
find_package(wildkin REQUIRED PATHS [[@prefix@]])
wildkin_add_plugin(@name@ @name@.c PACK pack)
