cmake_minimum_required(VERSION 3.21)
project(prospector C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(prospector prospector.c)
