#pragma once

#include <weft/Device/Plugin/weft_plugin.h>

#include <memory>
#include <string>

namespace weft::impl {

// A plug-in's tables at the sizes that Weft knows. The members that an older plug-in ends before are null.
class PluginTables {
 public:
  explicit PluginTables(const WeftPlugin& given);
  PluginTables(const PluginTables&) = delete;
  PluginTables& operator=(const PluginTables&) = delete;

  const WeftPlugin& whole() const { return whole_; }
  // Whether the two came from one library.
  bool has_source_of(const PluginTables& other) const { return source_ == other.source_; }

 private:
  const WeftPlugin* source_;
  WeftPlugin whole_;
  WeftCollectiveTable collectives_{};
};

// Loads the library for good and returns its tables, or throws and leaves it unloaded. No folder is searched.
std::unique_ptr<const PluginTables> open_plugin(const std::string& path);

}  // namespace weft::impl
