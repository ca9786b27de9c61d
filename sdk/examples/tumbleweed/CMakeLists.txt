cmake_minimum_required(VERSION 3.21)
project(tumbleweed C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(tumbleweed tumbleweed.c)
