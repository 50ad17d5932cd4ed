// Code that comes from files. `what` names the file in messages, such as `the module "a.so"`.
#pragma once

#include <string>
#include <string_view>

namespace weft::impl {

std::string read_whole_file(const std::string& path, std::string_view what);

// Returns dlopen's handle. The path is taken as it is, and no folder is searched.
void* open_shared_library(const std::string& path, std::string_view what);

}  // namespace weft::impl
