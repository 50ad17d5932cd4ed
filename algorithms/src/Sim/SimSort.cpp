// Sim has no vendor library, so it sorts words with the merge sort that real GPUs run for comparators.
#include <weft/Algorithms/Sorting/GpuMergeSort.hpp>
#include <weft/Algorithms/Sorting/WordSort.hpp>
#include <weft/Sim/Sim.hpp>

namespace weft::impl {
namespace {

// Like a vendor's sort it sees only the bits that it is told of, so that tests notice too few.
struct ByLowBits {
  std::uint64_t mask;
  bool operator()(std::uint64_t a, std::uint64_t b) const { return (a & mask) < (b & mask); }
};

}  // namespace

void sort_words_on_gpu(Internal& instance, WordSort& sort) {
  sort.with_entries([&]<class Key, class Value>(Entries<Key, Value> data, Entries<Key, Value> spare) {
    if (sort.storage == nullptr)
      sort.storage_bytes = gpu_merge_words<SimVendor, Key, Value>(sort.count) * sizeof(std::size_t);
    else
      gpu_merge_sort<SimVendor>(instance, data, spare, sort.count, static_cast<std::size_t*>(sort.storage),
                                ByLowBits{~std::uint64_t{0} >> (64 - sort.key_bits)});
  });
}

}  // namespace weft::impl
