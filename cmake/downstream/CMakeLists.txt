# A user's project. scripts/check-package copies it, and Weft's examples into it. WEFT_FROM is package, subdirectory or
# fetch.
cmake_minimum_required(VERSION 3.16)
project(downstream CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

if(WEFT_FROM STREQUAL "subdirectory")
  add_subdirectory("${WEFT_SOURCE}" weft)
elseif(WEFT_FROM STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(Weft GIT_REPOSITORY "${WEFT_SOURCE}" GIT_TAG "${WEFT_COMMIT}")
  FetchContent_MakeAvailable(Weft)
endif()

if(EXISTS "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
  message(FATAL_ERROR "Weft has set up CPack for a project that it is only part of.")
endif()

# First, so that the package is first found below the top directory.
add_subdirectory(kokkos)

if(WEFT_FROM STREQUAL "package")
  find_package(Weft 0.1 REQUIRED)
endif()
if(WEFT_FROM STREQUAL "package" AND Weft_ENABLE_DISTRIBUTED)
  find_package(Weft REQUIRED COMPONENTS distributed)
  add_executable(distributed_user distributed/distributed_heat.cpp)
  target_link_libraries(distributed_user Weft::distributed)
endif()
add_library(plain plain.cpp)
if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
  target_compile_definitions(plain PRIVATE COMPILER_IS_A_WRAPPER)
endif()
add_executable(weft_user weft_user.cpp device_compiler.cpp)
target_link_libraries(weft_user Weft::weft plain)

if(WEFT_FROM STREQUAL "package")
  # Folders that CMake cannot find again by their names: one that is added twice, and a build folder.
  add_subdirectory(twice first)
  add_subdirectory(twice second)
  file(COPY twice/CMakeLists.txt DESTINATION "${PROJECT_BINARY_DIR}")
  add_subdirectory("${PROJECT_BINARY_DIR}" generated)

  add_library(optimised SHARED device_compiler.cpp weft_user.cpp)
  target_link_libraries(optimised Weft::weft)
  set_target_properties(optimised PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)

  try_compile(trial_compiles "${PROJECT_BINARY_DIR}/trial" LINK_LIBRARIES Kokkos::kokkos OUTPUT_VARIABLE output
              SOURCES "${PROJECT_SOURCE_DIR}/device_compiler.cpp" "${PROJECT_SOURCE_DIR}/examples/conjugate_gradient.cpp")
  if(NOT trial_compiles)
    message(FATAL_ERROR "try_compile cannot build a program that uses Weft: ${output}")
  endif()
endif()

if(NOT WEFT_FROM STREQUAL "subdirectory")
  add_executable(demo examples/conjugate_gradient.cpp)
  target_link_libraries(demo Weft::weft)
endif()

if(WEFT_FROM STREQUAL "package" AND Weft_ENABLE_LINALG)
  find_package(Weft REQUIRED COMPONENTS linalg)
  add_executable(linalg_user linalg_user.cpp)
  target_link_libraries(linalg_user Weft::linalg)
endif()
