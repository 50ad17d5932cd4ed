# Programs that hold several copies of the library, or that are compiled otherwise than it.

# The output, with a last line for the exit status, must match the pattern.
function(weft_add_output_test name pattern)
  add_test(NAME ${name} COMMAND sh -c [["$@" 2>&1; echo "status $?"]] sh ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 PASS_REGULAR_EXPRESSION "${pattern}"
                       SKIP_REGULAR_EXPRESSION "there is no [A-Za-z]+ device"
                       ENVIRONMENT_MODIFICATION ASAN_OPTIONS=string_append::detect_odr_violation=0)
endfunction()

add_executable(weft_debug_containers DebugContainers.cpp)
target_link_libraries(weft_debug_containers PRIVATE Weft::weft)
target_compile_options(weft_debug_containers PRIVATE -O0)
target_compile_definitions(weft_debug_containers PRIVATE _GLIBCXX_DEBUG
                           WEFT_TEST_HOST_MODULE="$<TARGET_FILE:weft_host_kernels>")
add_dependencies(weft_debug_containers weft_host_kernels)
weft_add_warnings(weft_debug_containers)
weft_add_output_test(Linking.DebugContainers "^Host, 4 parameters, 1024 threads\ncounted 3\nno ranks\nstatus 0"
                     $<TARGET_FILE:weft_debug_containers>)

add_library(weft_module_code OBJECT Module.cpp)
set_target_properties(weft_module_code PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(weft_module_code PUBLIC Weft::weft)
target_compile_options(weft_module_code PRIVATE -O0)
weft_add_warnings(weft_module_code)
foreach(name IN ITEMS a b symbolic)
  add_library(weft_module_${name} SHARED)
  target_link_libraries(weft_module_${name} PRIVATE weft_module_code)
  set_target_properties(weft_module_${name} PROPERTIES LINKER_LANGUAGE CXX)
  set(${name} $<TARGET_FILE:weft_module_${name}>)
endforeach()
target_link_options(weft_module_symbolic PRIVATE LINKER:-Bsymbolic-functions)

add_executable(weft_loader Loader.cpp)
target_link_libraries(weft_loader PRIVATE ${CMAKE_DL_LIBS})
weft_add_warnings(weft_loader)
set(loader $<TARGET_FILE:weft_loader>)

set(exchange 0:start 1:start 0:produce 1:consume 1:stop 0:stop)
set(shared "^started\nstarted\nread 7\nstatus 0")
weft_add_output_test(Linking.CopiesInOneNamespaceShareARuntime "${shared}" ${loader} global:${a} global:${b} ${exchange})
if(BUILD_SHARED_LIBS)
  weft_add_output_test(Linking.CopiesOfASharedLibraryAreOne "${shared}" ${loader} local:${a} local:${b} ${exchange})
  return()
endif()
set(refusal "[^\n]*module_b[^\n]*module_a[^\n]*BUILD_SHARED_LIBS[^\n]*\n")
weft_add_output_test(Linking.CopiesKeptApartDoNotRunTogether "^started\n${refusal}${refusal}read 7\nstatus 0"
                     ${loader} local:${a} local:${b} 0:start 1:start 0:produce 1:consume 0:consume 0:stop)
weft_add_output_test(Linking.CopiesKeptApartRunInTurn "^started\nread 7\nstarted\nread 7\nstatus 0" ${loader}
                     local:${a} 0:start 0:produce 0:consume 0:stop 0:close
                     local:${b} 1:start 1:produce 1:consume 1:stop 1:close)
weft_add_output_test(Linking.CopiesBoundInPartStop "variables but not its functions" ${loader} global:${a} global:${symbolic})
