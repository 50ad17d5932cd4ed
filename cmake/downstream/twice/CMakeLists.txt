# This folder is added more than once, and each time must reach the device compiler.
cmake_path(GET CMAKE_CURRENT_BINARY_DIR FILENAME name)
add_library(${name} OBJECT "${PROJECT_SOURCE_DIR}/device_compiler.cpp")
target_link_libraries(${name} Weft::weft)
