cmake_minimum_required(VERSION 3.21)
project(@name@ C)
find_package(wildkin REQUIRED PATHS [[@prefix@]])
wildkin_add_plugin(@name@ @name@.c PACK pack)

enable_testing()
wildkin_add_test(test_@name@ @name@ test_@name@.c)
wildkin_add_scenarios(scenarios @name@ pack)
