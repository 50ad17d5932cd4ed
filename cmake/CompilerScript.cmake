# Writes this build's copy of bin/weft-cxx, with its settings filled in.
set(settings "")
if(Weft_DEVICE_COMPILER)
  list(JOIN Weft_GPU_ARCHITECTURES " " architectures)
  list(JOIN Weft_DEVICE_COMPILER_FLAGS " " flags)
  string(APPEND settings "maker=${Weft_GPU_MAKER} device_compiler='${Weft_DEVICE_COMPILER}' device_flags='${flags}'"
                         " architectures='${architectures}'")
  # A compiler that is itself a wrapper cannot be the host's.
  if(NOT CMAKE_CXX_COMPILER MATCHES "/(nvcc|hipcc|weft-cxx)[^/]*$")
    string(APPEND settings " host_compiler='${CMAKE_CXX_COMPILER}'")
  endif()
  if(Weft_ENABLE_RELOCATABLE_DEVICE_CODE)
    string(APPEND settings " is_relocatable=1")
  endif()
endif()

set(script "${PROJECT_SOURCE_DIR}/bin/weft-cxx")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")
file(READ "${script}" text)
string(REPLACE "# A build's copy of this script has its settings here." "${settings}" text "${text}")
file(WRITE "${PROJECT_BINARY_DIR}/bin/weft-cxx" "${text}")
file(CHMOD "${PROJECT_BINARY_DIR}/bin/weft-cxx"
     PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
