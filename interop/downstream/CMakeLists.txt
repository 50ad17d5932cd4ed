# What the tests in this folder load and run. scripts/check-interop builds it against the installed package.
cmake_minimum_required(VERSION 3.24)
project(downstream CXX Fortran)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(pybind11 CONFIG REQUIRED)
find_package(Weft REQUIRED COMPONENTS python fortran)

nanobind_add_module(with_nanobind NOMINSIZE NB_SUPPRESS_WARNINGS WithNanobind.cpp)
pybind11_add_module(with_pybind11 NO_EXTRAS WithPybind11.cpp)
add_executable(arrays arrays.f90 Arrays.cpp)
add_executable(debugged Debugged.cpp)
target_compile_options(debugged PRIVATE -g -O0)

target_link_libraries(with_nanobind PRIVATE Weft::python)
target_link_libraries(with_pybind11 PRIVATE Weft::python)
target_link_libraries(arrays PRIVATE Weft::fortran)
target_link_libraries(debugged PRIVATE Weft::weft)
foreach(target IN ITEMS with_nanobind with_pybind11 arrays debugged weft_fortran)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Werror)
endforeach()
