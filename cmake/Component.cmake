# Adds the calling folder's src/ to the library, but for the GPU back ends' folders.
# Its headers are included as <weft/NAME/...>.
function(weft_add_component name)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/src" "${PROJECT_BINARY_DIR}/generated/weft/${name}" SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/src/(Cuda|HIP|Sim)/[^/]*$")
  target_sources(weft PRIVATE ${sources})
  install(DIRECTORY src/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft/${name}" FILES_MATCHING PATTERN "*.hpp")
endfunction()
