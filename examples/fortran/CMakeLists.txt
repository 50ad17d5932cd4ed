cmake_minimum_required(VERSION 3.24)
project(axpy CXX Fortran)

find_package(Weft REQUIRED COMPONENTS fortran)
add_executable(axpy main.f90 kernels.cpp)
target_link_libraries(axpy Weft::fortran)
