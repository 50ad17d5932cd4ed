#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

// Keeps one device's table of ordinary memory (Atomics/OrdinaryMemory.hpp) up to date. It is written by fills, which
// need no buffer and change each word at once, so kernels may read it meanwhile.
class OrdinaryPages {
 public:
  // `table` is device memory of OrdinaryPage::table_words words. The stream is for this alone.
  OrdinaryPages(Driver& driver, DriverStream stream, std::uint32_t* table);

  const std::uint32_t* table() const { return table_; }

  // It does not wait: a kernel that has yet to see the block is only slower.
  void add(const void* block, std::size_t bytes);
  // Call it before the block is freed, since the address may come back as memory of another kind.
  void remove(const void* block);

 private:
  void mark(const void* block, std::size_t bytes, bool is_ordinary);
  void write_words(std::size_t first, std::size_t end);

  Driver& driver_;
  DriverStream stream_;
  std::uint32_t* table_;
  std::mutex mutex_;
  std::vector<std::uint32_t> words_;
  std::unordered_map<const void*, std::size_t> bytes_of_block_;
};

}  // namespace weft::impl
