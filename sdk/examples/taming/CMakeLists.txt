cmake_minimum_required(VERSION 3.21)
project(taming C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(taming taming.c PACK pack)
