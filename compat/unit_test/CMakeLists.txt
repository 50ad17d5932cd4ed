include(GoogleTest)

weft_add_test_binary(weft_compat_tests CompatTest.cpp)
target_link_libraries(weft_compat_tests PRIVATE Kokkos::kokkos)

add_test(NAME Compat.CMakeInterface COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/VersionTest.cmake")
