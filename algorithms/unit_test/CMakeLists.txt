file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
weft_add_test_binary(weft_algorithm_tests ${sources})

# It instantiates every algorithm four times, which is slow to compile at -O3.
if(NOT Weft_ENABLE_CUDA AND NOT Weft_ENABLE_HIP)
  set_source_files_properties(StdAlgorithmsTest.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()

if(TARGET weft_toy_whole)
  target_compile_definitions(weft_algorithm_tests PRIVATE WEFT_TOY_PLUGIN="$<TARGET_FILE:weft_toy_whole>")
  add_dependencies(weft_algorithm_tests weft_toy_whole)
endif()
if(Weft_GPU)
  weft_add_compile_error_tests(CompileError GpuMistakes.cpp)
endif()
