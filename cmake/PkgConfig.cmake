# Installs NAME.pc with the flags that `target` gives its users, and with further INCLUDES in the prefix and DEFINITIONS.
function(weft_install_pkg_config target name description)
  cmake_parse_arguments(PARSE_ARGV 3 further "" "" "INCLUDES;DEFINITIONS")
  set(includes ${further_INCLUDES} "${CMAKE_INSTALL_INCLUDEDIR}")
  list(TRANSFORM includes PREPEND "-I\${prefix}/")
  list(TRANSFORM further_DEFINITIONS PREPEND -D)
  string(JOIN " " flags ${includes} ${further_DEFINITIONS})
  set(folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  set(compiler "${CMAKE_CXX_COMPILER}")
  if(Weft_DEVICE_COMPILER)
    set(compiler "\${prefix}/${CMAKE_INSTALL_BINDIR}/weft-cxx")
  endif()
  set(libraries "-L\${prefix}/${CMAKE_INSTALL_LIBDIR} -lweft")
  if(BUILD_SHARED_LIBS)
    string(APPEND libraries " -Wl,-rpath,\${prefix}/${CMAKE_INSTALL_LIBDIR}")
  endif()
  list(JOIN Weft_LINK_FLAGS " " link_flags)

  set(draft "${PROJECT_BINARY_DIR}/package/${name}.pc.in")
  file(GENERATE OUTPUT "${draft}" CONTENT
"prefix=\${pcfiledir}/${to_prefix}
cxx=${compiler}

Name: ${name}
Description: ${description}
Version: ${Weft_VERSION}
Cflags: -std=c++20 ${flags} $<JOIN:$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_OPTIONS>, >
Libs: ${libraries} ${link_flags}
" CONDITION $<COMPILE_LANGUAGE:CXX> TARGET ${target})
  # No generator expression takes off CMake's own prefix for grouped options.
  install(CODE "
    file(READ \"${draft}\" text)
    string(REPLACE SHELL: \"\" text \"\${text}\")
    file(WRITE \"${PROJECT_BINARY_DIR}/package/${name}.pc\" \"\${text}\")")
  install(FILES "${PROJECT_BINARY_DIR}/package/${name}.pc" DESTINATION "${folder}")
endfunction()
