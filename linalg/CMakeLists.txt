# weft_linalg, a library of its own so that the core links no BLAS.

set(library_flags "")
set(sources "")
set(Weft_LINALG_LIBRARIES "")
set(libraries OPENBLAS FFTW ONEDNN CUBLAS CUFFT CUDNN)  # in the order of weft::linalg::Library
set(bindings HostLibraries/OpenBlas HostLibraries/Fftw HostLibraries/OneDnn Cuda/Cublas Cuda/Cufft Cuda/Cudnn)
foreach(library binding IN ZIP_LISTS libraries bindings)
  set(WEFT_ENABLE_${library} ${Weft_ENABLE_${library}})
  if(Weft_ENABLE_${library})
    list(APPEND Weft_LINALG_LIBRARIES ${library})
    list(APPEND sources src/${binding}.cpp)
    list(APPEND library_flags true)
  else()
    list(APPEND library_flags false)
  endif()
endforeach()
list(JOIN library_flags ", " library_flags)
message(STATUS "Weft's linalg binds: ${Weft_LINALG_LIBRARIES}")

set(Weft_DEVICE_COMPILER_HINT "${Weft_DEVICE_COMPILER}")
include(cmake/WeftLinalgDependencies.cmake)
if(Weft_LINALG_MISSING)
  message(FATAL_ERROR "${Weft_LINALG_MISSING} Or turn the option off.")
endif()

configure_file(cmake/LinalgConfig.hpp.in "${PROJECT_BINARY_DIR}/generated/weft/LinalgConfig.hpp" @ONLY)
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/src" "${PROJECT_BINARY_DIR}/generated/weft/Linalg" SYMBOLIC)

# Linking Weft::weft would send these files, and the vendors' headers, through the device compiler.
file(GLOB calls CONFIGURE_DEPENDS src/Calls/*.cpp)
add_library(weft_linalg_calls OBJECT ${calls} src/HostLibraries/HostCall.cpp ${sources})
target_compile_features(weft_linalg_calls PRIVATE cxx_std_20)
target_include_directories(weft_linalg_calls PRIVATE "${PROJECT_BINARY_DIR}/include" "${PROJECT_BINARY_DIR}/generated")
target_compile_options(weft_linalg_calls PRIVATE $<TARGET_PROPERTY:weft,INTERFACE_COMPILE_OPTIONS>)
target_link_libraries(weft_linalg_calls PRIVATE Weft::dependencies Weft::linalg_dependencies)
if(Weft_ENABLE_ONEDNN AND NOT Weft_ENABLE_OPENMP)
  target_link_libraries(weft_linalg_calls PRIVATE OpenMP::OpenMP_CXX)
endif()

file(GLOB kernels CONFIGURE_DEPENDS src/Portable/*.cpp)
add_library(weft_linalg ${kernels} $<TARGET_OBJECTS:weft_linalg_calls>)
add_library(Weft::linalg ALIAS weft_linalg)
# Public, for programs that use the handles.
target_link_libraries(weft_linalg PUBLIC weft Weft::linalg_dependencies)
set_target_properties(weft_linalg PROPERTIES EXPORT_NAME linalg VERSION ${Weft_VERSION} INSTALL_RPATH "$ORIGIN"
                                             INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(weft_linalg weft_linalg_calls PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET default
                                                               UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
weft_add_warnings(weft_linalg)
weft_add_warnings(weft_linalg_calls)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Weft")
install(TARGETS weft_linalg EXPORT WeftLinalgTargets)
install(EXPORT WeftLinalgTargets NAMESPACE Weft:: DESTINATION "${package_dir}")
export(EXPORT WeftLinalgTargets NAMESPACE Weft:: FILE "${PROJECT_BINARY_DIR}/WeftLinalgTargets.cmake")
file(GLOB headers CONFIGURE_DEPENDS src/*.hpp)
install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft/Linalg")
install(FILES src/Calls/Calls.hpp src/Calls/ViewChecks.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft/Linalg/Calls")
install(FILES "${PROJECT_BINARY_DIR}/generated/weft/LinalgConfig.hpp" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft")

list(TRANSFORM _weft_links REPLACE "/[^/]*$" "" OUTPUT_VARIABLE link_folders)
list(REMOVE_DUPLICATES link_folders)
set(hints ${_weft_includes} ${link_folders})
configure_file(cmake/Weft-linalg.cmake.in "${PROJECT_BINARY_DIR}/package/Weft-linalg.cmake" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/Weft-linalg.cmake" cmake/WeftLinalgDependencies.cmake
        DESTINATION "${package_dir}")

# weft.pc supplies the prefix's own folders, and the compiler.
list(REMOVE_ITEM _weft_includes ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM _weft_includes PREPEND -I OUTPUT_VARIABLE compile_flags)
list(REMOVE_ITEM link_folders ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
list(TRANSFORM link_folders PREPEND -Wl,-rpath,)
string(JOIN " " compile_flags ${compile_flags})
string(JOIN " " link_flags ${_weft_links} ${link_folders})
configure_file(cmake/weft-linalg.pc.in "${PROJECT_BINARY_DIR}/package/weft-linalg.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/weft-linalg.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
