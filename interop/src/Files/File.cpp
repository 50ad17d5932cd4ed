#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Interop/Files/File.hpp>

namespace weft::impl {

// It does not wait for a pipe's writer.
InputFile::InputFile(const std::string& path)
    : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) fail(quote(path), " cannot be read: ", std::strerror(errno));
  struct stat status{};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    fail(quote(path), " cannot be read: it is not a regular file");
  }
  size_ = static_cast<std::uint64_t>(status.st_size);
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::read(std::uint64_t place, void* to, std::size_t bytes) const {
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t got =
        pread(descriptor_, static_cast<char*>(to) + done, bytes - done, static_cast<off_t>(place + done));
    if (got == 0) fail(quote(path_), " was cut short while it was being read");
    if (got < 0 && errno != EINTR) fail(quote(path_), " cannot be read: ", std::strerror(errno));
    done += got > 0 ? static_cast<std::size_t>(got) : 0;
  }
}

ReplacementFile::ReplacementFile(const std::string& path, std::uint64_t size) : path_(path) {
  struct stat old{};
  replaces_ = stat(path.c_str(), &old) == 0;
  if (replaces_ && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) throw_failure();
    return;
  }
  if (replaces_ && access(path.c_str(), W_OK) != 0) throw_failure();

  // A link stays, and what it leads to is replaced.
  std::filesystem::path target = path;
  std::error_code error;
  for (int links = 0; links < 40 && std::filesystem::is_symlink(target, error); ++links)
    target = target.parent_path() / std::filesystem::read_symlink(target, error);
  target_ = target;
  std::random_device random;
  temporary_ = target.parent_path() / concatenate(".weft-", std::hex, random(), random(), ".part");
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces_ ? 0600 : 0666);
  if (descriptor_ < 0) throw_failure();
  if (replaces_) fchmod(descriptor_, old.st_mode & 0777);
  // Only a hint, which makes the writes faster.
  fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
}

ReplacementFile::~ReplacementFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void ReplacementFile::throw_failure() const { fail(quote(path_), " cannot be written: ", std::strerror(errno)); }

void ReplacementFile::write(const void* from, std::size_t bytes) {
  constexpr std::size_t piece = std::size_t{8} << 20;
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t put = ::write(descriptor_, static_cast<const char*>(from) + done, std::min(bytes - done, piece));
    if (put < 0 && errno != EINTR) throw_failure();
    done += put > 0 ? static_cast<std::size_t>(put) : 0;
    // Only a hint: the disk takes this piece while the next is written, so `commit` has less to wait for.
    if (replaces_) sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
  }
}

void ReplacementFile::commit() {
  // Or else a crash of the machine could leave neither the old contents nor the new.
  if (replaces_ && !temporary_.empty() && fdatasync(descriptor_) != 0) throw_failure();
  if (close(std::exchange(descriptor_, -1)) != 0) throw_failure();
  if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) throw_failure();
  temporary_.clear();
}

}  // namespace weft::impl
