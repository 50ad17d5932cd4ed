if(WEFT_FROM STREQUAL "package")
  find_package(Kokkos 3.0 REQUIRED)
  find_package(Kokkos 5.1 REQUIRED CONFIG)
endif()

kokkos_check(DEVICES serial)
kokkos_check(DEVICES SYCL RETURN_VALUE has_sycl)
if(has_sycl OR NOT Kokkos_ENABLE_SERIAL)
  message(FATAL_ERROR "kokkos_check and the Kokkos_ENABLE_ variables do not describe the build.")
endif()

add_executable(kokkos_user kokkos_user.cpp)
target_link_libraries(kokkos_user Kokkos::kokkos)
