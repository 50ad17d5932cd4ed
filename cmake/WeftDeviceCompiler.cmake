# Sends users' plain .cpp files to the device compiler.
#
# Weft::weft defines WEFT_DEVICE_TU, so CMake itself carries that marker to every file that uses Weft. Once the whole
# project has been read, every target gets weft-cxx as its compiler launcher, and the script redirects just the
# commands that have the marker. Relocatable device code needs the same of linking. Enabling CMake's CUDA or HIP
# language instead would drop the user's CXX flags, and fails when find_package is called in a subdirectory.

include("${CMAKE_CURRENT_LIST_DIR}/WeftDirectories.cmake")

function(weft_use_device_compiler script)
  weft_name_cxx_compiler(compiler)
  cmake_path(GET compiler FILENAME compiler_name)
  if(compiler_name MATCHES "^(hipcc|nvcc|weft-cxx)")
    if(Weft_GPU_MAKER STREQUAL "AMD")
      list(TRANSFORM Weft_GPU_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE flags)
      set(compile_flags -Wno-pass-failed)
      set(relocatable -fgpu-rdc)
    else()
      list(TRANSFORM Weft_GPU_ARCHITECTURES REPLACE ".+"
           "-gencode=arch=compute_\\0,code=sm_\\0;-gencode=arch=compute_\\0,code=compute_\\0" OUTPUT_VARIABLE flags)
      set(compile_flags --extended-lambda --expt-relaxed-constexpr)
      set(relocatable -rdc=true)
    endif()
    if(Weft_ENABLE_RELOCATABLE_DEVICE_CODE)
      list(APPEND flags ${relocatable})
    endif()
    target_compile_options(Weft::dependencies INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${flags};${compile_flags}>")
    set_property(GLOBAL PROPERTY WEFT_WRAPPER_FLAGS ${flags} ${compile_flags})
    target_link_libraries(Weft::dependencies INTERFACE "$<$<LINK_LANGUAGE:CXX>:${flags}>")
  else()
    set(steps COMPILER)
    if(Weft_ENABLE_RELOCATABLE_DEVICE_CODE)
      # As a library, since CMake passes those on through every kind of dependency.
      target_link_libraries(Weft::dependencies INTERFACE -DWEFT_DEVICE_TU)
      list(APPEND steps LINKER)
    endif()
    list(JOIN Weft_DEVICE_COMPILER_FLAGS " " flags)
    set(launcher "${script}" --weft-launch "${Weft_DEVICE_COMPILER}" "--flags=${flags}" "${compiler}")
    set_property(GLOBAL PROPERTY WEFT_LAUNCHER ${launcher})
    set_property(GLOBAL PROPERTY WEFT_LAUNCHED_STEPS ${steps})
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _weft_attach_launcher)
    # try_compile makes a project of its own, from any scope, and that takes its launchers from the environment.
    foreach(step IN LISTS steps)
      set(launchers ${launcher} $ENV{CMAKE_CXX_${step}_LAUNCHER})
      set(ENV{CMAKE_CXX_${step}_LAUNCHER} "${launchers}")
    endforeach()
  endif()
endfunction()

function(_weft_attach_launcher)
  get_property(launcher GLOBAL PROPERTY WEFT_LAUNCHER)
  get_property(steps GLOBAL PROPERTY WEFT_LAUNCHED_STEPS)
  weft_list_directories(directories has_hidden_directory)
  foreach(directory IN LISTS directories)
    get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_property(type TARGET ${target} PROPERTY TYPE)
      if(NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
        foreach(step IN LISTS steps)
          get_property(users_launcher TARGET ${target} PROPERTY CXX_${step}_LAUNCHER)
          set_property(TARGET ${target} PROPERTY CXX_${step}_LAUNCHER ${launcher} ${users_launcher})
        endforeach()
      endif()
    endforeach()
  endforeach()

  # These rules reach every target. They are not the first choice, since they also wrap other languages' compilers and
  # CMake's own clang-tidy step, and a directory can override them.
  if(has_hidden_directory)
    list(JOIN launcher "' '" words)
    list(TRANSFORM steps REPLACE "^COMPILER$" COMPILE)
    list(TRANSFORM steps REPLACE "^LINKER$" LINK)
    foreach(step IN LISTS steps)
      get_property(users_rule GLOBAL PROPERTY RULE_LAUNCH_${step})
      set_property(GLOBAL PROPERTY RULE_LAUNCH_${step} "'${words}' ${users_rule}")
    endforeach()
  endif()
endfunction()
