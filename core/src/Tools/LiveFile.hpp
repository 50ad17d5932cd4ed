#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace weft::impl {

// A file of JSON that is whole at every moment, so that it outlives a process that is killed. Text goes through a
// mapping into a run of spaces, which the closing bracket follows. Where the file cannot be both locked and mapped, as
// a pipe cannot, text is only appended.
class LiveFile {
 public:
  LiveFile() = default;
  LiveFile(const LiveFile&) = delete;
  LiveFile& operator=(const LiveFile&) = delete;
  ~LiveFile() { close(); }

  // These return the system's error number, or 0. After an error the file is closed, and takes nothing more.
  // EWOULDBLOCK means that another process is writing to it.
  int open(const std::string& path) noexcept;
  int append(std::string_view text) noexcept;
  int overwrite(std::uint64_t place, std::string_view text) noexcept;
  // Adds the closing bracket.
  void close() noexcept;

  bool is_open() const { return file_ >= 0; }
  bool can_overwrite() const { return window_ != nullptr; }
  std::uint64_t size() const { return size_; }

 private:
  int write_at(std::uint64_t place, std::string_view text) const noexcept;
  int move_window(std::size_t room) noexcept;
  void unmap() noexcept;
  int close_after(int error) noexcept;

  int file_ = -1;
  bool is_regular_ = false;
  std::uint64_t size_ = 0;
  char* window_ = nullptr;
  std::uint64_t window_begin_ = 0, window_end_ = 0;
};

}  // namespace weft::impl
