file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
# It checks what its first include brings.
set_source_files_properties(ProductionCompatTest.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
weft_add_test_binary(weft_compat_tests ${sources})
target_link_libraries(weft_compat_tests PRIVATE Kokkos::kokkos)

# A program has one version of Kokkos, so the tests of Kokkos 4's rules are another.
file(GLOB sources CONFIGURE_DEPENDS *OfKokkos4.cpp)
list(FILTER sources EXCLUDE REGEX "/SimdOfKokkos4.cpp$")
weft_add_test_binary(weft_kokkos_4_tests ${sources})
target_link_libraries(weft_kokkos_4_tests PRIVATE Kokkos::kokkos)
target_compile_definitions(weft_kokkos_4_tests PRIVATE KOKKOS_VERSION=40702)

# The names of simd depend on the version that is reported.
separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
add_test(NAME Compat.SimdOfKokkos4 COMMAND "${CMAKE_CXX_COMPILER}" ${flags} -std=c++20 -fsyntax-only -DKOKKOS_VERSION=40500
         "-I$<JOIN:$<TARGET_PROPERTY:weft_compat_tests,INCLUDE_DIRECTORIES>,;-I>"
         "${CMAKE_CURRENT_SOURCE_DIR}/SimdOfKokkos4.cpp" COMMAND_EXPAND_LISTS)

weft_add_compile_error_tests(CompileError LeftOut.cpp "-I${PROJECT_SOURCE_DIR}/compat/include"
                             "-I${PROJECT_BINARY_DIR}/compat/include")
# Without a case it compiles, so none of those passes on another error.
add_library(weft_nothing_left_out OBJECT LeftOut.cpp)
target_link_libraries(weft_nothing_left_out PRIVATE Kokkos::kokkos)

add_test(NAME Compat.VersionRequests COMMAND "${CMAKE_COMMAND}" "-DPACKAGE=${PROJECT_BINARY_DIR}/compat/package"
         -P "${CMAKE_CURRENT_SOURCE_DIR}/VersionTest.cmake")
add_test(NAME Compat.CompilerScript COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compiler_script_test")
add_test(NAME Compat.CMakeOptions COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}"
         "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/options" "-DGENERATOR=${CMAKE_GENERATOR}" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
         "-DFLAGS=${CMAKE_CXX_FLAGS}" "-DGPU=${Weft_GPU}" "-DMAKER=${Weft_GPU_MAKER}" "-DTOOLKIT=${CUDAToolkit_BIN_DIR}"
         -P "${CMAKE_CURRENT_SOURCE_DIR}/OptionsTest.cmake")

# Two copies of one tool library.
add_library(weft_logging_tool OBJECT LoggingTool.cpp)
set_target_properties(weft_logging_tool PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(weft_logging_tool PRIVATE cxx_std_20)
# Like any tool it has C structures of its own, which UBSan tells from Weft's by their names.
target_compile_options(weft_logging_tool PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
weft_add_warnings(weft_logging_tool)
foreach(copy IN ITEMS A B)
  add_library(weft_logging_tool_${copy} MODULE $<TARGET_OBJECTS:weft_logging_tool>)
  target_link_libraries(weft_logging_tool_${copy} PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(weft_compat_tests weft_logging_tool_${copy})
  target_compile_definitions(weft_compat_tests PRIVATE WEFT_LOGGING_TOOL_${copy}="$<TARGET_FILE:weft_logging_tool_${copy}>")
endforeach()

add_subdirectory(../observations observations)
