#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>
#include <weft/Tools/Callbacks.hpp>

namespace weft::impl {

// Turns the hooks into calls of one set of C callbacks.
class CallbackTool final : public Tool {
 public:
  callbacks::EventSet events{};

  bool has_callbacks() const;
  // `load_order` is the library's place in the list. The first of `arguments` is the program's name.
  void start(int load_order, const std::vector<std::string>& arguments);
  void print_help();
  void stop() noexcept;
  // Puts the callbacks aside, and brings them back in place of any that were set meanwhile.
  void pause();
  void resume();

 private:
  void push_region(std::string_view label) noexcept override;
  void pop_region() noexcept override;
  std::uint64_t begin(const ActivityInfo& info) noexcept override;
  void end(Activity activity, std::uint64_t token) noexcept override;
  void allocated(const MemoryInfo& memory) noexcept override;
  void deallocated(const MemoryInfo& memory) noexcept override;
  void begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& on) noexcept override;
  void end_copy() noexcept override;
  void create_section(std::uint32_t section, std::string_view label) noexcept override;
  void start_section(std::uint32_t section) noexcept override;
  void stop_section(std::uint32_t section) noexcept override;
  void destroy_section(std::uint32_t section) noexcept override;
  void mark_event(std::string_view label) noexcept override;
  void declare_metadata(std::string_view key, std::string_view value) noexcept override;
  void dual_view_modified(const MemoryInfo& side, bool is_device) noexcept override;
  void dual_view_synced(const MemoryInfo& side, bool is_device) noexcept override;

  // For callbacks at which a tool reads its clock.
  template <class Callback, class... Arguments>
  void call_after_fence(Callback callback, const Arguments&... arguments) const;
  void call_for_section(callbacks::Section callback, std::uint32_t section);

  std::optional<callbacks::EventSet> put_aside_;
  bool wants_fences_ = true;
  bool is_started_ = false;
  // A tool may keep pointers into its arguments.
  std::vector<std::string> arguments_;
  std::vector<char*> argv_;
  std::unordered_map<std::uint32_t, std::uint32_t> own_section_ids_;
};

}  // namespace weft::impl
