cmake_minimum_required(VERSION 3.21)
project(tactics C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(tactics tactics.c)
