# weft/Config.hpp
foreach(backend IN ITEMS OPENMP CUDA HIP SIM BOUNDS_CHECK ASSERTIONS)
  set(WEFT_ENABLE_${backend} ${Weft_ENABLE_${backend}})
endforeach()
string(TOLOWER ${Weft_DEFAULT_HOST_BACKEND} default_host_backend)
set(backend_list "&serial_backend()")
if(Weft_ENABLE_OPENMP)
  string(APPEND backend_list ", &openmp_backend()")
endif()
set(shared_memory_suffix Managed)
if(Weft_GPU)
  string(APPEND backend_list ", &gpu_backend()")
  string(REPLACE HIP Hip vendor_struct "${Weft_GPU}Vendor")
  set(WEFT_IMPL_GPU_HEADER ON)
endif()
if(Weft_ENABLE_CUDA)
  set(shared_memory_suffix UVM)
endif()
if(Weft_ENABLE_HIP AND Weft_GPU_MAKER STREQUAL "NVIDIA")
  set(WEFT_IMPL_HIP_ON_NVIDIA ON)
endif()
set(has_unified_memory false)
if(Weft_ENABLE_UNIFIED_MEMORY)
  set(has_unified_memory true)
endif()
# Two builds whose names differ cannot stand in for each other.
set(build_name ${Weft_VERSION} ${Weft_BACKENDS})
foreach(option IN ITEMS BOUNDS_CHECK UNIFIED_MEMORY)
  if(Weft_ENABLE_${option})
    list(APPEND build_name ${option})
  endif()
endforeach()
list(JOIN build_name " " build_name)
list(JOIN Weft_GPU_ARCHITECTURES "," architecture_names)
list(TRANSFORM Weft_GPU_ARCHITECTURES REPLACE "^([0-9]+)[af]$" "\\1" OUTPUT_VARIABLE architecture_numbers)
list(TRANSFORM architecture_numbers REPLACE "^gfx([0-9a-f]+).*$" "0x\\1")
list(JOIN architecture_numbers ", " architecture_numbers)
configure_file("${PROJECT_SOURCE_DIR}/cmake/Config.hpp.in" "${PROJECT_BINARY_DIR}/generated/weft/Config.hpp" @ONLY)

# The report's page holds these two.
foreach(type IN ITEMS css js)
  file(READ src/Tools/Report/page.${type} page_${type})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/Tools/Report/page.${type})
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/weft/PageAssets.inc" @ONLY CONTENT [[
constexpr std::string_view page_style = R"page(@page_css@)page", page_script = R"page(@page_js@)page";
]])

# src/ is included as weft/, as it is once installed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/src" "${PROJECT_BINARY_DIR}/include/weft" SYMBOLIC)

set(folders Base Numerics Utility Atomics Settings Process Device Graph Tools Memory Policy Dispatch Host
            ${Weft_BACKENDS} View Mdspan Parallel Runtime)
if(Weft_GPU)
  list(APPEND folders Gpu)
endif()
list(TRANSFORM folders REPLACE ".+" "src/\\0/*.cpp" OUTPUT_VARIABLE patterns)
list(REMOVE_ITEM patterns "src/Sim/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
if(WEFT_IMPL_HIP_ON_NVIDIA)
  list(FILTER sources EXCLUDE REGEX "/HIP/(AmdDriver|HipModule|CodeObject|MessagePack).cpp$")
  list(APPEND sources src/Cuda/CudaImage.cpp src/Cuda/CudaModule.cpp src/Cuda/DriverLibrary.cpp)
else()
  list(FILTER sources EXCLUDE REGEX "/HIP/NvidiaDriver.cpp$")
endif()

add_library(weft ${sources})
add_library(Weft::weft ALIAS weft)
set_target_properties(weft PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${Weft_VERSION}
                                      INSTALL_RPATH_USE_LINK_PATH ON)
# Headers use the library's internal names, whatever a parent project hides of its own.
set_target_properties(weft PROPERTIES CXX_VISIBILITY_PRESET default)
# Or else position-independent code inlines none of the small functions that a dispatch passes through.
target_compile_options(weft PRIVATE -fno-semantic-interposition)
# Most of the time to compile one of these small files goes on the standard headers. A driver has macros of its own.
set_target_properties(weft PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
set_source_files_properties(src/Cuda/CudaDriver.cpp src/Cuda/CudaModule.cpp src/Cuda/DriverLibrary.cpp
                            src/HIP/AmdDriver.cpp src/HIP/NvidiaDriver.cpp src/HIP/HipModule.cpp src/HIP/HipStatus.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It asks how the dynamic linker has bound it.
set_source_files_properties(src/Process/OneRuntime.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                             COMPILE_OPTIONS "-fsemantic-interposition;-fno-lto")
# Its results rest on the order of its arithmetic, and its speed on the vectoriser.
set_source_files_properties(src/Host/Kernels/HostTermBuffer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                              COMPILE_OPTIONS "-O3;-fno-fast-math")
target_compile_features(weft PUBLIC cxx_std_20)
target_include_directories(weft PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(weft PUBLIC Weft::dependencies)
weft_add_warnings(weft)

# A kernel's loop is often a few instructions, and runs up to twice as long if it happens to straddle a cache line.
target_compile_options(weft PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-falign-loops=64>)
# Views may overlap, so a vectorised loop first checks each pair. g++ gives up beyond ten, which a stencil soon has.
target_compile_options(weft PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=vect-max-version-for-alias-checks=100>)
if(Weft_CPU_FLAGS)
  target_compile_options(weft PUBLIC $<$<COMPILE_LANGUAGE:CXX>:${Weft_CPU_FLAGS}>)
endif()
if(Weft_ENABLE_SIM)
  include("${PROJECT_SOURCE_DIR}/cmake/Sim.cmake")
endif()

include("${PROJECT_SOURCE_DIR}/cmake/CompilerScript.cmake")
if(Weft_DEVICE_COMPILER)
  include("${PROJECT_SOURCE_DIR}/cmake/WeftDeviceCompiler.cmake")
  weft_use_device_compiler("${PROJECT_BINARY_DIR}/bin/weft-cxx")
  target_compile_definitions(weft INTERFACE $<$<COMPILE_LANGUAGE:CXX>:WEFT_DEVICE_TU>)
  target_compile_definitions(weft PRIVATE WEFT_HOST_TU)
  set_source_files_properties(src/Gpu/Kernels/WordKernels.cpp PROPERTIES COMPILE_DEFINITIONS WEFT_DEVICE_TU)
endif()
