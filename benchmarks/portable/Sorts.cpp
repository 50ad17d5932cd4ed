// Sorts of random keys, with the temporary memory that each takes.
#include "Sorts.hpp"

#include <Kokkos_Sort.hpp>
#include <algorithm>

#include "Inputs.hpp"

namespace bench {

using Keys = View<std::uint32_t*>;

// The most that `work` has allocated at once.
template <class Work>
double peak_bytes(const Work& work) {
  namespace tools = Kokkos::Tools::Experimental;
  using Handle = Kokkos::Tools::SpaceHandle;
  static std::uint64_t now = 0, peak = 0;
  now = peak = 0;
  tools::set_allocate_data_callback(
      [](Handle, const char*, const void*, std::uint64_t bytes) { peak = std::max(peak, now += bytes); });
  tools::set_deallocate_data_callback([](Handle, const char*, const void*, std::uint64_t bytes) { now -= bytes; });
  work();
  tools::set_allocate_data_callback(nullptr);
  tools::set_deallocate_data_callback(nullptr);
  return static_cast<double>(peak);
}

// Each value, if there are any, is the index that its key was made from.
void scramble(const Keys& keys, const Keys& values) {
  parallel_for(
      keys.size(), KOKKOS_LAMBDA(int i) {
        keys(i) = problem::mix(i);
        if (values.is_allocated()) values(i) = i;
      });
}

template <class Sort>
void time_sort(Run& run, const Keys& keys, const Keys& values, const Sort& sort) {
  run.time_after([&] { scramble(keys, values); }, sort);
  if (!run.is(weft_names)) return;
  scramble(keys, values);
  run.note("temporary bytes a key", peak_bytes(sort) / run.size());
}

void expect_sorted(Run& run, const Keys& keys, const Keys& values) {
  run.expect_all(
      run.size(), KOKKOS_LAMBDA(int i) {
        return (i == 0 || keys(i - 1) < keys(i)) && (!values.is_allocated() || keys(i) == problem::mix(values(i)));
      });
  std::int64_t gained = 0;
  parallel_reduce(
      run.size(), KOKKOS_LAMBDA(int i, std::int64_t& sum) { sum += std::int64_t{keys(i)} - problem::mix(i); }, gained);
  run.expect(gained == 0);
}

void sort_keys(Run& run) {
  const int n = run.size();
  const Keys keys = run.array<std::uint32_t>("keys", n);
  auto* const spare = run.twin_array<std::uint32_t>(n);
  std::uint32_t* sorted = keys.data();
  if (run.is(by_hand)) time_sort(run, keys, {}, [&] { sorted = twin::sort(n, keys.data(), spare); });
  else time_sort(run, keys, {}, fenced([&] { WEFT_SPELLED(run, weft, Kokkos, sort(keys)); }));
  expect_sorted(run, Keys(sorted, n), {});
}

void sort_pairs(Run& run) {
  const Keys keys("keys", run.size()), values("values", run.size());
  time_sort(run, keys, values,
            fenced([&] { WEFT_SPELLED(run, weft, Kokkos::Experimental, sort_by_key(Space(), keys, values)); }));
  expect_sorted(run, keys, values);
}

struct Less {
  KOKKOS_FUNCTION bool operator()(std::uint32_t a, std::uint32_t b) const { return a < b; }
};

void sort_by_comparator(Run& run) {
  const Keys keys("keys", run.size());
  time_sort(run, keys, {}, fenced([&] { WEFT_SPELLED(run, weft, Kokkos, sort(keys, Less())); }));
  expect_sorted(run, keys, {});
}

const Cases sorts([] {
  add("sorts/keys", sort_keys, library_sizes, both_spellings | by_hand, "`sort`");
  add("sorts/by_key", sort_pairs, library_sizes, both_spellings, "`sort_by_key`");
  add("sorts/by_comparator", sort_by_comparator, library_sizes, both_spellings, "`sort` with a comparator");
});

}  // namespace bench
