# Compiles the manual's code samples, runs its programs, and checks its links. See CONTRIBUTING.md.

find_program(Weft_AWK awk REQUIRED)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" *.md)
list(PREPEND pages README.md CONTRIBUTING.md CHANGELOG.md)
add_test(NAME Manual.Links COMMAND "${Weft_AWK}" -f docs/checks/links.awk ${pages}
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

set(libraries Weft::kokkos)
foreach(component IN ITEMS linalg distributed)
  if(TARGET Weft::${component})
    list(APPEND libraries Weft::${component})
  else()
    list(REMOVE_ITEM pages docs/${component}.md)
  endif()
endforeach()

# scripts/check-interop runs the samples that need another language.
list(REMOVE_ITEM pages docs/python.md docs/fortran.md)
if(TARGET weft_dlpack_header)
  list(APPEND libraries weft_dlpack_header)
else()
  list(REMOVE_ITEM pages docs/dlpack.md)
endif()

get_target_property(options weft INTERFACE_COMPILE_OPTIONS)
set(on_sim 0)
if(options MATCHES WEFT_SIM_CHECKS)
  set(on_sim 1)
endif()

# The tests' names come from the pages, so a change to one configures again. Only the sources that differ are rebuilt.
list(TRANSFORM pages PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE page_paths)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_paths} checks/extract.awk)
set(extracted "${CMAKE_CURRENT_BINARY_DIR}/extracted")
file(MAKE_DIRECTORY "${extracted}")
execute_process(
  COMMAND "${Weft_AWK}" -v "root=${PROJECT_SOURCE_DIR}" -v "out=${extracted}" -v "runnable=README|tutorial|debugging|advice|dlpack|npy|printing"
          -v on_sim=${on_sim} -f docs/checks/extract.awk ${pages}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE tests COMMAND_ERROR_IS_FATAL ANY)
foreach(source IN ITEMS Fragments.cpp Fragments.c Programs.cpp)
  file(COPY_FILE "${extracted}/${source}" "${CMAKE_CURRENT_BINARY_DIR}/${source}" ONLY_IF_DIFFERENT)
endforeach()

set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)  # the samples are not for clang-tidy

add_executable(weft_manual_programs "${CMAKE_CURRENT_BINARY_DIR}/Programs.cpp")
target_link_libraries(weft_manual_programs PRIVATE Weft::weft $<TARGET_NAME_IF_EXISTS:weft_dlpack_header>)
weft_add_warnings(weft_manual_programs)

add_library(weft_manual_fragments OBJECT "${CMAKE_CURRENT_BINARY_DIR}/Fragments.cpp")
if(Weft_GPU_MAKER STREQUAL "NVIDIA")
  # nvcc's names for unused variables and functions.
  target_compile_options(weft_manual_fragments PRIVATE --diag-suppress=177 --diag-suppress=550)
  # They are linked only so that their kernels can be checked.
  add_library(weft_manual_kernels MODULE $<TARGET_OBJECTS:weft_manual_fragments>)
  target_link_libraries(weft_manual_kernels PRIVATE ${libraries})
elseif(Weft_DEVICE_COMPILER)
  set_target_properties(weft_manual_fragments PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  enable_language(C)
  target_sources(weft_manual_fragments PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/Fragments.c")
  set_target_properties(weft_manual_fragments PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(weft_manual_programs PRIVATE -O0)
endif()

# A file for each header that the manual names, and one for all of Kokkos'.
set(headers "")
foreach(page IN LISTS page_paths)
  file(READ "${page}" text)
  string(REGEX MATCHALL "weft/[A-Za-z/]+\\.hpp" named "${text}")
  list(APPEND headers ${named})
endforeach()
list(REMOVE_DUPLICATES headers)
foreach(component IN ITEMS Linalg Distributed)
  string(TOLOWER ${component} target)
  if(NOT TARGET Weft::${target})
    list(FILTER headers EXCLUDE REGEX "^weft/${component}/")
  endif()
endforeach()
list(FILTER headers EXCLUDE REGEX "^weft/Interop/(Nanobind|Pybind11|Fortran)")
if(NOT TARGET weft_dlpack_header)
  list(REMOVE_ITEM headers weft/Interop/Dlpack.hpp)
endif()
file(GLOB kokkos_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/compat/include" ../compat/include/*.hpp)
list(JOIN kokkos_headers ">\n#include <" kokkos_headers)
add_library(weft_public_headers OBJECT EXCLUDE_FROM_ALL)
foreach(header IN LISTS headers kokkos_headers)
  string(REGEX MATCH "[A-Za-z/_]+" name "${header}")
  file(CONFIGURE OUTPUT "headers/${name}.cpp" CONTENT "#include <${header}>\n")
  target_sources(weft_public_headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/headers/${name}.cpp")
endforeach()

foreach(target IN ITEMS weft_manual_fragments weft_public_headers)
  target_link_libraries(${target} PRIVATE ${libraries})
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:weft_test_support,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES OPTIMIZE_DEPENDENCIES ON POSITION_INDEPENDENT_CODE ON)
  weft_add_warnings(${target})
endforeach()
target_compile_options(weft_manual_fragments PRIVATE -Wno-unused -Wno-unused-parameter)
# What scripts/check-compilers gives each compiler first.
add_custom_target(weft_manual_samples)
add_dependencies(weft_manual_samples weft_manual_fragments weft_public_headers)

string(REGEX MATCHALL "[^\n]+" tests "${tests}")
foreach(test IN LISTS tests)
  separate_arguments(flags UNIX_COMMAND "${test}")
  list(POP_FRONT flags name program check)
  add_test(NAME Manual.${name}
    COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=$<TARGET_FILE:weft_manual_programs>;${program};${flags}" -DCHECK=${check}
            "-DSHOWN=${extracted}/${name}.${check}" -P "${CMAKE_CURRENT_SOURCE_DIR}/checks/RunProgram.cmake")
  set_tests_properties(Manual.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT WEFT_NUM_THREADS=3
                                                 SKIP_REGULAR_EXPRESSION "there is no [A-Za-z]+ device")
endforeach()
