include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Weft")
set(generated "${PROJECT_BINARY_DIR}/package")

install(TARGETS weft weft_kokkos EXPORT WeftTargets)
install(DIRECTORY core/src/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft" FILES_MATCHING PATTERN "*.hpp" PATTERN "*.h")
install(FILES "${PROJECT_BINARY_DIR}/generated/weft/Config.hpp" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft")
install(PROGRAMS "${PROJECT_BINARY_DIR}/bin/weft-cxx" TYPE BIN)
if(Weft_GPU_MAKER STREQUAL "NVIDIA")
  install(PROGRAMS bin/weft-check-kernels TYPE BIN)
endif()
weft_install_pkg_config(weft weft "${PROJECT_DESCRIPTION}")

install(EXPORT WeftTargets NAMESPACE Weft:: DESTINATION "${package_dir}")
# So that a parent project can export, from its build tree, targets that link these.
export(EXPORT WeftTargets NAMESPACE Weft:: FILE "${PROJECT_BINARY_DIR}/WeftTargets.cmake")
export(EXPORT KokkosTargets NAMESPACE Kokkos:: FILE "${PROJECT_BINARY_DIR}/KokkosTargets.cmake")
configure_package_config_file(cmake/WeftConfig.cmake.in "${generated}/WeftConfig.cmake"
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file("${generated}/WeftConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/WeftConfig.cmake" "${generated}/WeftConfigVersion.cmake"
              cmake/WeftCompilers.cmake cmake/WeftDependencies.cmake cmake/WeftDeviceCompiler.cmake
              cmake/WeftDirectories.cmake
        DESTINATION "${package_dir}")

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Archives.cmake)
endif()
