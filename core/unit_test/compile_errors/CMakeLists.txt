# Each `#ifdef NAME  // text` of the file is a test: compiling it gives exactly one error, which has that text.
# Further arguments are flags.
function(weft_add_compile_error_tests suite file)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(STRINGS "${source}" cases REGEX "^#ifdef [A-Z_]+  // ")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")

  foreach(case IN LISTS cases)
    string(REGEX MATCH "^#ifdef ([A-Z_]+)  // (.*)" unused "${case}")
    if(CMAKE_MATCH_1 STREQUAL "RESULT_OUT_OF_REACH" AND NOT Weft_GPU)
      continue()
    endif()
    add_test(NAME ${suite}.${CMAKE_MATCH_1}
      COMMAND "${CMAKE_CXX_COMPILER}" ${flags} -std=c++20 -fsyntax-only "-I${PROJECT_BINARY_DIR}/include"
              "-I${PROJECT_BINARY_DIR}/generated" ${ARGN} -D${CMAKE_MATCH_1} "${source}")
    set_tests_properties(${suite}.${CMAKE_MATCH_1} PROPERTIES
      PASS_REGULAR_EXPRESSION "error: static.assert[^\n]*weft[^\n]*${CMAKE_MATCH_2}" FAIL_REGULAR_EXPRESSION "error: .*error: ")
  endforeach()
endfunction()

weft_add_compile_error_tests(CompileError Mistakes.cpp)

# Without a case it compiles, so no test above passes on another error.
add_library(weft_no_mistakes OBJECT Mistakes.cpp)
target_link_libraries(weft_no_mistakes PRIVATE Weft::weft)
