#include <nvtx3/nvToolsExt.h>

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <weft/Base/LabelText.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Cuda/Nvtx.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {
namespace {

class NvtxTool final : public Tool {
  struct Section {
    std::string label;
    std::optional<nvtxRangeId_t> range;
  };

  static std::string printable(std::string_view label) {
    std::string text;
    append_printable(text, label);
    return text;
  }

  void push_region(std::string_view label) noexcept override { nvtxRangePushA(printable(label).c_str()); }
  void pop_region() noexcept override { nvtxRangePop(); }

  std::uint64_t begin(const ActivityInfo& info) noexcept override {
    push_region(info.name());
    return 0;
  }
  void end(Activity /*activity*/, std::uint64_t /*token*/) noexcept override { pop_region(); }

  void begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& /*on*/) noexcept override {
    push_region(name_of_copy(to, from));
  }
  void end_copy() noexcept override { pop_region(); }

  void mark_event(std::string_view label) noexcept override { nvtxMarkA(printable(label).c_str()); }

  void create_section(std::uint32_t section, std::string_view label) noexcept override {
    const std::lock_guard lock(mutex_);
    sections_[section].label = printable(label);
  }

  void start_section(std::uint32_t section) noexcept override {
    const std::lock_guard lock(mutex_);
    if (const auto entry = sections_.find(section); entry != sections_.end() && !entry->second.range)
      entry->second.range = nvtxRangeStartA(entry->second.label.c_str());
  }

  void stop_section(std::uint32_t section) noexcept override {
    const std::lock_guard lock(mutex_);
    if (const auto entry = sections_.find(section); entry != sections_.end())
      if (const auto range = std::exchange(entry->second.range, std::nullopt)) nvtxRangeEnd(*range);
  }

  void destroy_section(std::uint32_t section) noexcept override {
    stop_section(section);
    const std::lock_guard lock(mutex_);
    sections_.erase(section);
  }

  std::mutex mutex_;
  std::unordered_map<std::uint32_t, Section> sections_;
};

}  // namespace

Tool& nvtx_tool() {
  static NeverDestroyed<NvtxTool> tool;
  return *tool;
}

}  // namespace weft::impl
