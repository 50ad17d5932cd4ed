# Kokkos' targets, listed in kokkos_targets. Each gives all of Weft. Projects add flags of every scope to the libraries
# among them and link them by name, so those are real libraries, but empty: libkokkoscore is a link to libweft.
set(kokkos_libraries kokkoscore kokkoscontainers kokkosalgorithms kokkossimd)
set(kokkos_targets kokkos ${kokkos_libraries})

set(empty_source "${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp")
file(CONFIGURE OUTPUT "${empty_source}" CONTENT "\n")
foreach(target IN LISTS kokkos_libraries)
  add_library(${target} STATIC "${empty_source}")
  # As in Kokkos' build tree, the libraries are in an include folder.
  set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "$<1:${generated_headers}>")
  if(target STREQUAL "kokkoscore")
    target_link_libraries(${target} INTERFACE weft_kokkos)
  else()
    target_link_libraries(${target} INTERFACE kokkoscore)
  endif()
endforeach()
add_library(kokkos INTERFACE)
target_link_libraries(kokkos INTERFACE ${kokkos_libraries})

set(library_suffix ${CMAKE_STATIC_LIBRARY_SUFFIX})
set(soname "")
if(Weft_IS_SHARED)
  set(soname $<TARGET_SONAME_FILE_NAME:weft>)
  set(library_suffix ${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
set_target_properties(kokkoscore PROPERTIES OUTPUT_NAME kokkoscore-empty)
add_custom_command(TARGET kokkoscore POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}" -E create_symlink
                   $<TARGET_LINKER_FILE:weft> "${generated_headers}/libkokkoscore${library_suffix}")

# Projects read these properties, so they are not left to the link. Once installed, there is one include folder.
get_target_property(own_folders weft_kokkos INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(weft_folders weft INTERFACE_INCLUDE_DIRECTORIES)
set(build_folders ${own_folders} ${weft_folders})
list(FILTER build_folders INCLUDE REGEX "^.<BUILD_INTERFACE:")
foreach(target IN LISTS kokkos_targets)
  target_include_directories(${target} INTERFACE "$<INSTALL_INTERFACE:${header_dir}>" ${build_folders})
  add_library(Kokkos::${target} ALIAS ${target})
endforeach()
target_compile_features(kokkoscore INTERFACE cxx_std_20)
target_compile_definitions(kokkoscore INTERFACE $<$<COMPILE_LANGUAGE:CXX>:KOKKOS_DEPENDENCE>)
target_link_options(kokkoscore INTERFACE $<$<LINK_LANGUAGE:CXX>:>)

# What a project adds to kokkoscore for its own compilation is meant for the library that does the work.
function(_weft_forward_core_flags)
  foreach(property IN ITEMS COMPILE_OPTIONS COMPILE_DEFINITIONS)
    get_property(added TARGET kokkoscore PROPERTY ${property})
    set_property(TARGET weft APPEND PROPERTY ${property} ${added})
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _weft_forward_core_flags)
