file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# It has no kernel and is slow to compile, so it is left to the builds that test the host.
if(Weft_DEVICE_COMPILER)
  list(FILTER sources EXCLUDE REGEX "/SubviewProperties.cpp$")
endif()
weft_add_test_binary(weft_property_tests ${sources})
weft_batch_tests(weft_property_tests 0)
# Optimising instrumented code takes longer than it saves.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  target_compile_options(weft_property_tests PRIVATE -O0)
endif()
set_directory_properties(PROPERTIES LABELS stress)
