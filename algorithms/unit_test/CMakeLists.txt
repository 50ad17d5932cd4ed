file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
weft_add_test_binary(weft_algorithm_tests ${sources})
