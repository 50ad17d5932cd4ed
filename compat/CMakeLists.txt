# Headers and package files go in folders of their own, so that a real Kokkos in the same prefix is left alone.
set(header_dir "${CMAKE_INSTALL_INCLUDEDIR}/weft-kokkos")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Kokkos-weft")

add_library(weft_kokkos INTERFACE)
set_target_properties(weft_kokkos PROPERTIES EXPORT_NAME kokkos)
target_link_libraries(weft_kokkos INTERFACE weft)
target_include_directories(weft_kokkos INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${header_dir}>")
add_library(Weft::kokkos ALIAS weft_kokkos)

include(cmake/KokkosInterface.cmake)
# For a project that has Weft's checkout as a subdirectory.
foreach(variable IN LISTS _weft_kokkos_variables)
  set(${variable} "${${variable}}" CACHE INTERNAL "")
endforeach()

install(DIRECTORY include/ DESTINATION "${header_dir}")
install(FILES cmake/KokkosConfig.cmake cmake/KokkosConfigVersion.cmake cmake/KokkosInterface.cmake
        DESTINATION "${package_dir}")
