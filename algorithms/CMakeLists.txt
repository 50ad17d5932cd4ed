weft_add_component(Algorithms)

# Each GPU vendor's folder has its sort of words.
set(vendor_sources "")
if(Weft_GPU_MAKER STREQUAL "NVIDIA")
  file(GLOB vendor_sources CONFIGURE_DEPENDS src/Cuda/*.cpp)
elseif(Weft_GPU)
  file(GLOB vendor_sources CONFIGURE_DEPENDS src/${Weft_GPU}/*.cpp)
endif()
target_sources(weft PRIVATE ${vendor_sources})
if(Weft_DEVICE_COMPILER)
  set_source_files_properties(src/Sorting/Permutation.cpp src/Sorting/RadixSort.cpp ${vendor_sources}
                              TARGET_DIRECTORY weft PROPERTIES COMPILE_DEFINITIONS WEFT_DEVICE_TU)
endif()
