cmake_minimum_required(VERSION 3.21)
project(surveyor C)
find_package(wildkin REQUIRED)
wildkin_add_plugin(surveyor surveyor.c)
