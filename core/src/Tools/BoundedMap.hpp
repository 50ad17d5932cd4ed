#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace weft::impl {

// A program that numbers its labels must not fill the memory.
inline constexpr std::size_t most_labels = 10000;

// Records by label, of which it takes only the first `most_labels`.
template <class Record>
class BoundedMap {
 public:
  // Both give null for one that it does not have.
  const Record* find(std::string_view label) const {
    const auto entry = records_.find(label);
    return entry != records_.end() ? &entry->second : nullptr;
  }
  Record* find_or_add(std::string_view label) {
    if (const auto entry = records_.find(label); entry != records_.end()) return &entry->second;
    return records_.size() < most_labels ? &records_[std::string(label)] : nullptr;
  }

  std::size_t size() const { return records_.size(); }
  auto begin() const { return records_.begin(); }
  auto end() const { return records_.end(); }

 private:
  std::map<std::string, Record, std::less<>> records_;
};

}  // namespace weft::impl
