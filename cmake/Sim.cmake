# Adds Sim's sources to the library and, for its checker, has the library and its users instrumented.

# Empty, or the flag of a sanitizer that cannot be combined with the checker's instrumentation.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(inherited_options COMPILE_OPTIONS)
string(REGEX MATCH "-fsanitize=[a-z,-]*(address|thread|memory|leak)" sanitizer
       "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${inherited_options}")
option(Weft_ENABLE_SIM_CHECKS "Have Sim check every memory access" ON)

# These are never instrumented themselves, so they are a target of their own.
file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS src/Sim/*.cpp)
list(FILTER sim_sources EXCLUDE REGEX "/(Callbacks|FileCalls).cpp$")
add_library(weft_sim OBJECT ${sim_sources})
set_target_properties(weft_sim PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET default
                                          UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(weft_sim PRIVATE cxx_std_20)
target_include_directories(weft_sim PRIVATE "${PROJECT_BINARY_DIR}/include" "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(weft_sim PRIVATE Weft::dependencies Boost::headers)
weft_add_warnings(weft_sim)
target_sources(weft PRIVATE $<TARGET_OBJECTS:weft_sim>)

if(sanitizer)
  message(STATUS "Sim does not check memory accesses, since the flags have ${sanitizer}")
elseif(Weft_ENABLE_SIM_CHECKS)
  target_sources(weft_sim PRIVATE src/Sim/Checker/Callbacks.cpp src/Sim/Checker/FileCalls.cpp)
  target_compile_definitions(weft_sim PRIVATE WEFT_IMPL_IS_CHECKER)
  # In a debug build too: the callbacks must not call inline functions, whose copies may be instrumented.
  target_compile_options(weft_sim PRIVATE -O2 -fno-lto -fno-semantic-interposition)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(weft_sim PRIVATE -mcx16)  # for atomics of 16 bytes without libatomic
  endif()

  # The sanitizer's library is not linked. Link-time optimisation would put off the instrumentation until it is lost,
  # and clang's vector loads may cover elements that the program does not read.
  set(gnu -U__SANITIZE_THREAD__ -Wno-tsan --param=tsan-instrument-func-entry-exit=0 --param=tsan-distinguish-volatile=1)
  set(clang -fno-sanitize-thread-func-entry-exit -fno-vectorize -fno-slp-vectorize
            "SHELL:-mllvm -tsan-distinguish-volatile" "SHELL:-mllvm -tsan-instrument-read-before-write")
  target_compile_options(weft PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=thread;-fno-lto;-DWEFT_SIM_CHECKS>"
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:${gnu}>" "$<$<COMPILE_LANG_AND_ID:CXX,Clang,IntelLLVM>:${clang}>")
  # What a kernel allocates is its own to use, and the standard library's accesses to a file's buffer are not instrumented.
  set(wrap malloc _Znwm _Znam __cxa_allocate_exception fwrite fread write read pwrite pread _ZNSo5writeEPKcl
           _ZNSi4readEPcl _ZNSirsERi)
  foreach(number IN ITEMS j l m f d)
    list(APPEND wrap _ZNSi10_M_extractI${number}EERSiRT_)
  endforeach()
  list(TRANSFORM wrap PREPEND --wrap=)
  list(JOIN wrap , wrap)
  target_link_options(weft PUBLIC LINKER:${wrap})
  set(Weft_LINK_FLAGS ${Weft_LINK_FLAGS} -Wl,${wrap} PARENT_SCOPE)
endif()
