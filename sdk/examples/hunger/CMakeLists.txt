cmake_minimum_required(VERSION 3.21)
project(hunger C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(hunger hunger.c PACK pack)
