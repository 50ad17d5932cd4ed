// Files whose calls throw Error, with the path and the system's reason.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace weft::impl {

// A regular file, since its size must be known before it is read.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }
  void read(std::uint64_t place, void* to, std::size_t bytes) const;

 private:
  std::string path_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

// Written beside its path, and moved there by `commit`. A pipe or a device is written directly.
class ReplacementFile {
 public:
  ReplacementFile(const std::string& path, std::uint64_t size);
  ReplacementFile(const ReplacementFile&) = delete;
  ReplacementFile& operator=(const ReplacementFile&) = delete;
  ~ReplacementFile();

  void write(const void* from, std::size_t bytes);
  void commit();

 private:
  [[noreturn]] void throw_failure() const;

  std::string path_, target_, temporary_;
  int descriptor_ = -1;
  bool replaces_ = false;
};

}  // namespace weft::impl
