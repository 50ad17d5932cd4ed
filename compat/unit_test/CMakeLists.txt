file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
weft_add_test_binary(weft_compat_tests ${sources})
target_link_libraries(weft_compat_tests PRIVATE Kokkos::kokkos)

add_test(NAME Compat.CMakeInterface COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/VersionTest.cmake")
