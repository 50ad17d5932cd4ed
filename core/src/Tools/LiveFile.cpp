#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Tools/LiveFile.hpp>

namespace weft::impl {
namespace {
constexpr std::string_view closing_bracket = "\n]\n";
}

int LiveFile::open(const std::string& path) noexcept {
  // A mapping needs the right to read, with which a pipe would be its own reader.
  struct stat facts;
  is_regular_ = stat(path.c_str(), &facts) != 0 || S_ISREG(facts.st_mode);
  file_ = ::open(path.c_str(), (is_regular_ ? O_RDWR : O_WRONLY) | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0) return errno;
  const bool is_locked = flock(file_, LOCK_EX | LOCK_NB) == 0;
  if (!is_locked && errno == EWOULDBLOCK) {
    ::close(std::exchange(file_, -1));
    return EWOULDBLOCK;
  }
  if (is_regular_ && ftruncate(file_, 0) != 0) return close_after(errno);
  // Without the lock another process could truncate the file, and a store to the mapping would then be fatal.
  if (is_regular_ && is_locked) move_window(0);
  return 0;
}

int LiveFile::write_at(std::uint64_t place, std::string_view text) const noexcept {
  while (!text.empty()) {
    const ssize_t written = is_regular_ ? pwrite(file_, text.data(), text.size(), static_cast<off_t>(place))
                                        : write(file_, text.data(), text.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return errno;
    text.remove_prefix(static_cast<std::size_t>(written));
    place += static_cast<std::uint64_t>(written);
  }
  return 0;
}

// The spaces are written, and not only mapped, so that a full disk is an error and no signal. A signal may cut that
// write short, so the bracket moves past them afterwards.
int LiveFile::move_window(std::size_t room) noexcept {
  constexpr std::size_t step = std::size_t{64} << 10;
  static const auto spaces = [] {
    std::array<char, step> text{};
    text.fill(' ');
    return text;
  }();
  const std::uint64_t old_end = window_end_;
  unmap();
  for (; window_end_ <= size_ + room; window_end_ += step)
    if (const int error = write_at(window_end_, {spaces.data(), step}); error != 0) return error;
  window_begin_ = size_ / step * step;
  void* const mapped = mmap(nullptr, window_end_ - window_begin_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE,
                            file_, static_cast<off_t>(window_begin_));
  if (mapped == MAP_FAILED) return ftruncate(file_, static_cast<off_t>(size_)) == 0 ? 0 : errno;
  window_ = static_cast<char*>(mapped);
  // The first store to a page takes far longer than the second.
  volatile char& bracket = window_[window_end_ - window_begin_ - 1];
  bracket = ' ';
  if (old_end > 0) window_[old_end - window_begin_ - 1] = ' ';
  bracket = ']';
  return 0;
}

void LiveFile::unmap() noexcept {
  if (window_ != nullptr) munmap(std::exchange(window_, nullptr), window_end_ - window_begin_);
}

int LiveFile::append(std::string_view text) noexcept {
  if (window_ != nullptr && size_ + text.size() >= window_end_)
    if (const int error = move_window(text.size()); error != 0) return close_after(error);
  const int error = overwrite(size_, text);
  if (error == 0) size_ += text.size();
  return error;
}

int LiveFile::overwrite(std::uint64_t place, std::string_view text) noexcept {
  if (!is_open()) return 0;
  if (window_ == nullptr || place < window_begin_) return close_after(write_at(place, text));
  text.copy(window_ + (place - window_begin_), text.size());
  return 0;
}

int LiveFile::close_after(int error) noexcept {
  if (error != 0) close();
  return error;
}

void LiveFile::close() noexcept {
  if (!is_open()) return;
  unmap();
  // A forked child leaves its parent's file alone.
  if (!is_forked()) {
    [[maybe_unused]] const bool is_whole = write_at(size_, closing_bracket) == 0 &&
                                           ftruncate(file_, static_cast<off_t>(size_ + closing_bracket.size())) == 0;
  }
  ::close(std::exchange(file_, -1));
}

}  // namespace weft::impl
