weft_add_component(Interop)

set(share "${CMAKE_INSTALL_DATADIR}/weft")
install(FILES fortran/weft.f90 gdb/weft_gdb.py DESTINATION "${share}")

# These components are only headers and sources, so every installation has them.
file(RELATIVE_PATH share_from_package "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/Weft" "${CMAKE_INSTALL_FULL_DATADIR}/weft")
foreach(component IN ITEMS dlpack python fortran)
  configure_file(cmake/Weft-${component}.cmake.in "${PROJECT_BINARY_DIR}/package/Weft-${component}.cmake" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/package/Weft-${component}.cmake" DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Weft")
endforeach()
