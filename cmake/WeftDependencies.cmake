# Finds what the enabled back ends need, as the target Weft::dependencies. Both Weft's own build and the installed
# package include this, so the package names no path of the machine that built it, except as a hint.
# Sets Weft_DEVICE_COMPILER and Weft_DEVICE_COMPILER_FLAGS, and for pkg-config Weft_LINK_FLAGS.

include("${CMAKE_CURRENT_LIST_DIR}/WeftCompilers.cmake")
weft_require_host_compiler()

add_library(Weft::dependencies INTERFACE IMPORTED GLOBAL)

find_package(Threads REQUIRED GLOBAL)
target_link_libraries(Weft::dependencies INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
set(Weft_LINK_FLAGS -pthread -ldl)

if(Weft_ENABLE_SIM)
  find_package(Boost CONFIG REQUIRED GLOBAL COMPONENTS context)
  target_link_libraries(Weft::dependencies INTERFACE $<LINK_ONLY:Boost::context>)
  list(APPEND Weft_LINK_FLAGS $<TARGET_LINKER_FILE:Boost::context>)
endif()

# Sets the CUDAToolkit_ variables in the caller's scope. Only they say where the toolkit is: the nvcc on PATH is often a
# script in another folder.
macro(weft_find_cuda_toolkit)
  if(Weft_DEVICE_COMPILER_HINT AND NOT CUDAToolkit_ROOT AND NOT DEFINED ENV{CUDAToolkit_ROOT})
    cmake_path(GET Weft_DEVICE_COMPILER_HINT PARENT_PATH CUDAToolkit_ROOT)
  endif()
  find_package(CUDAToolkit REQUIRED GLOBAL)
endmacro()

if(Weft_GPU_MAKER STREQUAL "NVIDIA")
  weft_find_cuda_toolkit()
  weft_require_version(CUDA ${CUDAToolkit_VERSION} 12.4 13)
  set(Weft_DEVICE_COMPILER "${CUDAToolkit_NVCC_EXECUTABLE}")
  weft_require_nvcc_takes_host_compiler()
  # A kernel is registered with its program's runtime and launched by Weft's, so the two must be one.
  set(_weft_runtime CUDA::cudart_static)
  if(Weft_IS_SHARED)
    set(_weft_runtime CUDA::cudart)
  endif()
  target_link_libraries(Weft::dependencies INTERFACE ${_weft_runtime})
  list(APPEND Weft_LINK_FLAGS $<TARGET_LINKER_FILE:${_weft_runtime}> -lrt -Wl,-rpath,${CUDAToolkit_LIBRARY_DIR})
  target_compile_options(Weft::dependencies INTERFACE
    "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda;--expt-relaxed-constexpr>")
endif()

if(Weft_ENABLE_HIP)
  set(_weft_rocm ${ROCM_PATH} $ENV{ROCM_PATH} /opt/rocm)
  find_path(Weft_HIP_INCLUDE_DIR hip/hip_runtime.h HINTS ${_weft_rocm} PATH_SUFFIXES include REQUIRED)
  target_include_directories(Weft::dependencies INTERFACE "${Weft_HIP_INCLUDE_DIR}")
  target_compile_definitions(Weft::dependencies INTERFACE __HIP_PLATFORM_${Weft_GPU_MAKER}__)
  if(Weft_GPU_MAKER STREQUAL "NVIDIA" AND NOT EXISTS "${Weft_HIP_INCLUDE_DIR}/hip/nvidia_detail")
    message(FATAL_ERROR "The HIP in ${Weft_HIP_INCLUDE_DIR} lacks its headers for the NVIDIA platform, hip/nvidia_detail.")
  endif()
endif()

if(Weft_GPU_MAKER STREQUAL "AMD")
  # ROCm's own layout has its clang beside the runtime. Debian 12's hipcc is passed over: its clang 15 crashes on
  # std::map in C++20.
  find_library(Weft_HIP_RUNTIME amdhip64 HINTS ${_weft_rocm} PATH_SUFFIXES lib REQUIRED)
  cmake_path(GET Weft_HIP_RUNTIME PARENT_PATH _weft_hip_libraries)
  cmake_path(GET Weft_HIP_INCLUDE_DIR PARENT_PATH _weft_hip_root)
  cmake_path(GET Weft_DEVICE_COMPILER_HINT FILENAME _weft_hint_name)
  cmake_path(GET Weft_DEVICE_COMPILER_HINT PARENT_PATH _weft_hint_folder)
  find_program(Weft_HIP_COMPILER NAMES ${_weft_hint_name} amdclang++ clang++-19
               HINTS ${_weft_hint_folder} "${_weft_hip_root}/bin" "${_weft_hip_root}/llvm/bin" REQUIRED)
  find_path(Weft_HIP_DEVICE_LIBRARIES ocml.bc
            HINTS ENV HIP_DEVICE_LIB_PATH "${_weft_hip_libraries}/amdgcn/bitcode" "${_weft_hip_root}/amdgcn/bitcode"
            REQUIRED)
  set(Weft_DEVICE_COMPILER "${Weft_HIP_COMPILER}")
  execute_process(COMMAND "${Weft_HIP_COMPILER}" -dumpversion OUTPUT_VARIABLE _weft_clang_version
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  weft_require_clang(${_weft_clang_version})
  # Weft's unrolling is a request that clang may decline for a large body, which is nothing to warn the user about.
  set(Weft_DEVICE_COMPILER_FLAGS "--rocm-path=${_weft_hip_root}" "--hip-device-lib-path=${Weft_HIP_DEVICE_LIBRARIES}" -Wno-pass-failed)
  file(STRINGS "${Weft_HIP_INCLUDE_DIR}/hip/hip_version.h" _weft_is_hip_5 REGEX "HIP_VERSION_MAJOR +5")
  if(_weft_is_hip_5 AND _weft_clang_version VERSION_GREATER_EQUAL 21)
    message(FATAL_ERROR "HIP 5 cannot be built with clang ${_weft_clang_version}; use clang 17 to 20, or a later HIP.")
  elseif(_weft_is_hip_5)
    list(APPEND Weft_DEVICE_COMPILER_FLAGS -mcode-object-version=4)  # a newer clang's default is too new for it
  endif()
  target_link_libraries(Weft::dependencies INTERFACE "${Weft_HIP_RUNTIME}")
  list(APPEND Weft_LINK_FLAGS "${Weft_HIP_RUNTIME}")
endif()

if(Weft_ENABLE_OPENMP AND Weft_GPU_MAKER STREQUAL "AMD")
  # Clang compiles the program's own OpenMP regions, and they need its runtime, which serves g++'s code too.
  # Its own folder is PREFIX/lib/clang/VERSION. Its path does not tell, since it may be a script or a link to ccache.
  execute_process(COMMAND "${Weft_HIP_COMPILER}" -print-resource-dir OUTPUT_VARIABLE _weft_clang
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  # Debian has the runtime of only one LLVM at a time, which need not be the compiler's.
  file(GLOB _weft_llvm "${_weft_clang}/../.." /usr/lib/llvm-*/lib)
  file(GLOB _weft_llvm_headers "${_weft_clang}/../../../include" "${_weft_clang}/include" /usr/lib/llvm-*/lib/clang/*/include)
  find_library(Weft_HIP_OPENMP_RUNTIME omp HINTS ${_weft_llvm} REQUIRED)
  find_path(Weft_HIP_OPENMP_INCLUDE_DIR omp.h HINTS ${_weft_llvm_headers} REQUIRED)
  list(APPEND Weft_DEVICE_COMPILER_FLAGS "-idirafter${Weft_HIP_OPENMP_INCLUDE_DIR}")
  target_compile_options(Weft::dependencies INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fopenmp>)
  target_link_libraries(Weft::dependencies INTERFACE "${Weft_HIP_OPENMP_RUNTIME}")
  list(APPEND Weft_LINK_FLAGS "${Weft_HIP_OPENMP_RUNTIME}")
elseif(Weft_ENABLE_OPENMP)
  find_package(OpenMP REQUIRED GLOBAL COMPONENTS CXX)
  target_link_libraries(Weft::dependencies INTERFACE OpenMP::OpenMP_CXX)
  list(APPEND Weft_LINK_FLAGS ${OpenMP_CXX_FLAGS})
endif()
