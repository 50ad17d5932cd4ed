# The compilers and toolkits that Weft works with. scripts/check-compilers tries each of them.

# Stops for a version that is too old. A later one than has been tried gets a warning when Weft itself is built.
function(weft_require_version name version oldest newest)
  string(REGEX MATCH "^[0-9]+" major "${version}")
  if(version VERSION_LESS oldest)
    message(FATAL_ERROR "Weft needs ${name} ${oldest} or later, but this is ${name} ${version}.")
  elseif(major GREATER newest AND PROJECT_NAME STREQUAL "Weft")
    message(WARNING "Weft supports ${name} ${oldest} to ${newest}, and has not been tried with ${name} ${version}.")
  endif()
endfunction()

function(weft_require_clang version)
  weft_require_version(clang ${version} 17 22)
endfunction()

function(weft_require_host_compiler)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    weft_require_version(g++ ${CMAKE_CXX_COMPILER_VERSION} 12 15)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    weft_require_clang(${CMAKE_CXX_COMPILER_VERSION})
  elseif(PROJECT_NAME STREQUAL "Weft")
    message(WARNING "Weft supports g++ and clang, and has not been tried with ${CMAKE_CXX_COMPILER_ID}.")
  endif()
endfunction()

# The project's C++ compiler. With CXX="ccache g++", CMake takes the first word for it.
function(weft_name_cxx_compiler result)
  string(STRIP "${CMAKE_CXX_COMPILER_ARG1}" compiler)
  if(NOT compiler MATCHES "^[^- ][^ ]*$")
    set(compiler "${CMAKE_CXX_COMPILER}")
  endif()
  set(${result} "${compiler}" PARENT_SCOPE)
endfunction()

# Each CUDA release takes host compilers only up to some version. Sets Weft_NVCC_HOST_COMPILER.
function(weft_require_nvcc_takes_host_compiler)
  weft_name_cxx_compiler(compiler)
  if(compiler MATCHES "(^|/)(nvcc|weft-cxx)[^/]*$")
    set(Weft_NVCC_HOST_COMPILER g++ PARENT_SCOPE)
    return()  # it has a host compiler of its own, with which it has passed CMake's trial
  endif()
  set(Weft_NVCC_HOST_COMPILER "${compiler}" PARENT_SCOPE)
  execute_process(COMMAND "${Weft_DEVICE_COMPILER}" -ccbin "${compiler}" -E -x cu /dev/null OUTPUT_QUIET
                  ERROR_VARIABLE errors)
  if(errors MATCHES "unsupported (GNU|clang) version")
    message(FATAL_ERROR "CUDA ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR} does not take ${compiler}, which "
                        "is version ${CMAKE_CXX_COMPILER_VERSION}; choose an older compiler or a newer toolkit.")
  endif()
endfunction()
