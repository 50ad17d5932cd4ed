# Sends users' plain .cpp files to the device compiler.
#
# Weft::weft defines WEFT_DEVICE_TU, so CMake itself carries that marker to every file that uses Weft. Once the whole
# project has been read, every target gets weft-cxx as its compiler launcher, and the script redirects just the
# commands that have the marker. Enabling CMake's CUDA or HIP language instead would drop the user's CXX flags, and
# fails when find_package is called in a subdirectory.

function(weft_use_device_compiler script)
  # With CXX="ccache g++", CMake takes the first word for the compiler.
  string(STRIP "${CMAKE_CXX_COMPILER_ARG1}" compiler)
  if(NOT compiler MATCHES "^[^- ][^ ]*$")
    set(compiler "${CMAKE_CXX_COMPILER}")
  endif()
  cmake_path(GET compiler FILENAME compiler_name)
  if(compiler_name MATCHES "^hipcc")
    list(TRANSFORM Weft_GPU_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE flags)
    target_compile_options(Weft::dependencies INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${flags};-Wno-pass-failed>")
    target_link_options(Weft::dependencies INTERFACE ${flags})
  elseif(compiler_name MATCHES "^nvcc")
    target_compile_options(Weft::dependencies INTERFACE
      "$<$<COMPILE_LANGUAGE:CXX>:--extended-lambda;--expt-relaxed-constexpr>")
  elseif(NOT compiler_name STREQUAL "weft-cxx")
    list(JOIN Weft_DEVICE_COMPILER_FLAGS " " flags)
    set_property(GLOBAL PROPERTY WEFT_LAUNCHER
      "${script}" --weft-launch "${Weft_DEVICE_COMPILER}" "--flags=${flags}" "${compiler}")
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _weft_attach_launcher "${CMAKE_SOURCE_DIR}")
  endif()
endfunction()

function(_weft_attach_launcher directory)
  get_property(launcher GLOBAL PROPERTY WEFT_LAUNCHER)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
      get_property(users_launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
      set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER ${launcher} ${users_launcher})
    endif()
  endforeach()
  get_property(subdirectories DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    _weft_attach_launcher("${subdirectory}")
  endforeach()
endfunction()
