cmake_minimum_required(VERSION 3.21)
project(orbit C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(orbit orbit.c)
