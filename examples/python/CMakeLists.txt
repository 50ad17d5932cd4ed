cmake_minimum_required(VERSION 3.24)
project(heat CXX)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Weft REQUIRED COMPONENTS python)

nanobind_add_module(heat NOMINSIZE heat.cpp)
target_link_libraries(heat PRIVATE Weft::python)
install(TARGETS heat DESTINATION .)
