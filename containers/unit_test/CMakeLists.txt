file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
weft_add_test_binary(weft_container_tests ${sources})
weft_add_compile_error_tests(CompileError Mistakes.cpp)
