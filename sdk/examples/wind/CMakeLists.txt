cmake_minimum_required(VERSION 3.21)
project(wind C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(wind wind.c)
