# The plug-ins that the tests load. They are C99, to keep the interface so.
enable_language(C)

add_library(weft_toy_device OBJECT ToyCollectives.c ToyDevice.c ToyFft.c ToyQueues.c)
set_target_properties(weft_toy_device PROPERTIES POSITION_INDEPENDENT_CODE ON)

function(weft_compile_as_plugin target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/include")
  weft_add_warnings(${target})
endfunction()
weft_compile_as_plugin(weft_toy_device)

# NAME.so: the toy device with the given sources.
function(weft_add_toy_library name)
  add_library(weft_toy_${name} MODULE $<TARGET_OBJECTS:weft_toy_device> ${ARGN})
  set_target_properties(weft_toy_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  weft_compile_as_plugin(weft_toy_${name})
  target_link_libraries(weft_toy_${name} PRIVATE m)
  add_dependencies(weft_runtime_tests weft_toy_${name})
endfunction()

weft_add_toy_library(no_entry)
foreach(variant IN ITEMS whole bare future cut_short incomplete nameless named_host no_table incomplete_later
                         short_fft)
  weft_add_toy_library(${variant} ToyEntry.c)
  target_compile_definitions(weft_toy_${variant} PRIVATE TOY_VARIANT=${variant})
endforeach()

# released/ has weft_plugin.h as version 1 was first released. It must never change.
add_library(weft_toy_released MODULE ToyDevice.c ReleasedEntry.c)
set_target_properties(weft_toy_released PROPERTIES PREFIX "" OUTPUT_NAME released)
target_include_directories(weft_toy_released PRIVATE released)
weft_compile_as_plugin(weft_toy_released)
add_dependencies(weft_runtime_tests weft_toy_released)

target_sources(weft_runtime_tests PRIVATE ../PluginTest.cpp BlasTest.cpp CollectivesTest.cpp FftTest.cpp
                                          StreamGraphTest.cpp TracingTest.cpp)
target_compile_definitions(weft_runtime_tests PRIVATE WEFT_TOY_PLUGINS="$<TARGET_FILE_DIR:weft_toy_whole>")

if(TARGET weft_opencl)
  target_sources(weft_runtime_tests PRIVATE OpenClTest.cpp)
  add_library(weft_failing_finish MODULE FailingFinish.c)
  weft_compile_as_plugin(weft_failing_finish)
  target_compile_definitions(weft_runtime_tests PRIVATE WEFT_OPENCL_LIBRARY="$<TARGET_FILE:weft_opencl>"
                                                        WEFT_FAILING_FINISH="$<TARGET_FILE:weft_failing_finish>")
  add_dependencies(weft_runtime_tests weft_opencl weft_failing_finish)
endif()
