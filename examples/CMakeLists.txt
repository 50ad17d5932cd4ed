add_custom_target(weft_examples)

# The arguments are those of the example's test, which is skipped where the build's GPU is missing.
function(weft_add_example name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE Weft::weft)
  weft_add_warnings(${name})
  add_dependencies(weft_examples ${name})
  if(Weft_ENABLE_TESTS)
    add_test(NAME Example.${name} COMMAND ${name} ${ARGN})
    set_tests_properties(Example.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "there is no [A-Za-z]+ device")
  endif()
endfunction()

weft_add_example(conjugate_gradient 24)
weft_add_example(heat 15)
weft_add_example(sparse_product 333)
weft_add_example(molecular_dynamics 5)
