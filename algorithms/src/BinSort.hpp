// Groups keys by bin, and applies the resulting order to any number of Views.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/Sort.hpp>
#include <weft/Algorithms/Sorting/Bins/BinChecks.hpp>
#include <weft/Algorithms/Sorting/Bins/BinKernels.hpp>
#include <weft/Algorithms/Sorting/Bins/BinOp.hpp>
#include <weft/Algorithms/Sorting/Bins/RowCopies.hpp>

namespace weft {

// Finds the order that groups keys by bin, and applies it to any number of Views or DynamicViews. `BinOp` has
// `max_bins()`, `bin(keys, i)`, and `operator()(keys, i, j)` for the order within a bin. Keys that are tied keep their
// order. The results live in `Space`, and copies share them.
//
// Given an instance, a call is ordered on it, and only `sort` is sure to be complete on return. Without one, it waits
// for all earlier work and is complete on return.
template <class KeyView, class BinOp, class Space = typename KeyView::device_type,
          class SizeType = typename KeyView::memory_space::size_type>
class BinSort {
 public:
  // Where the calls that are given no instance run.
  using execution_space = typename Space::execution_space;
  using exec_space = execution_space;
  // The operator that gives each key its bin.
  using bin_op_type = BinOp;
  // The integer type of the permutation and the offsets.
  using size_type = SizeType;
  using value_type = SizeType;
  // The View of the permutation, and of the bins' offsets.
  using offset_type = View<SizeType*, Space>;
  // The View of the bins' counts, to read.
  using bin_count_type = View<const int*, Space>;
  // The View of the bins' counts, to update atomically.
  using bin_count_atomic_type = View<int*, Space, MemoryTraits<Atomic>>;
  // The keys, with const elements.
  using const_key_view_type = std::conditional_t<
      impl::Chunked<KeyView>, typename KeyView::const_type,
      View<typename KeyView::const_data_type, typename KeyView::array_layout, typename KeyView::device_type>>;
  // The keys, with const elements and, unless they are a DynamicView, `RandomAccess`.
  using const_rnd_key_view_type =
      std::conditional_t<impl::Chunked<KeyView>, const_key_view_type,
                         View<typename KeyView::const_data_type, typename KeyView::array_layout,
                              typename KeyView::device_type, MemoryTraits<RandomAccess>>>;
  // An element of the keys, without const and with it.
  using non_const_key_scalar = typename KeyView::non_const_value_type;
  using const_key_scalar = typename KeyView::const_value_type;

  // A loop body, made from `(to, offset, from)`, that copies row `i` to row `offset + i`.
  template <class To, class From>
  using copy_functor = impl::CopyRows<To, From>;

  // A loop body, made from `(to, order, from, offset)`, that copies row `offset + order(i)` to row `i`.
  template <class To, class Order, class From>
  using copy_permute_functor = impl::GatherRows<To, Order, From>;

  BinOp bin_op{};                          // gives each key its bin
  int range_begin = 0;                     // the index of the first key
  int range_end = 0;                       // one past that of the last
  bool sort_within_bins = false;           // whether `bin_op` also orders the keys of each bin
  offset_type sort_order;                  // what `get_permute_vector` gives
  offset_type bin_offsets;                 // what `get_bin_offsets` gives
  bin_count_atomic_type bin_count_atomic;  // the bins' counts, to update
  bin_count_type bin_count_const;          // the same counts, as `get_bin_count` gives them

  // Has no keys, and is there to be assigned to.
  BinSort() = default;

  // Allocates the results for the keys [begin, end), in order on `instance`. The keys are read by
  // `create_permute_vector`, not here. Throws if the range is outside the keys, or an `int` or `SizeType` cannot hold
  // its end.
  template <class Instance>
    requires is_execution_space_v<Instance>
  BinSort(const Instance& instance, const const_key_view_type& keys, std::int64_t begin, std::int64_t end,
          const BinOp& op, bool within_bins = false)
      : bin_op(op),
        range_begin(static_cast<int>(begin)),
        range_end(static_cast<int>(end)),
        sort_within_bins(within_bins),
        keys_(keys) {
    const auto bins = static_cast<int>(bin_op.max_bins());
    impl::check_bin_sort(impl::outline_of(keys), begin, end, bins, finite_max_v<SizeType>);
    sort_order = offset_type(view_alloc(instance, "weft::BinSort permutation", WithoutInitializing), end - begin);
    bin_offsets = offset_type(view_alloc(instance, "weft::BinSort offsets"), bins);
    bin_count_atomic = View<int*, Space>(view_alloc(instance, "weft::BinSort counts"), bins);
    bin_count_const = bin_count_atomic;
    has_order_ = View<bool, HostSpace>(view_alloc("weft::BinSort state", WithoutInitializing));
    has_order_() = false;
  }

  // Allocates the results for all the keys, in order on `instance`.
  template <class Instance>
    requires is_execution_space_v<Instance>
  BinSort(const Instance& instance, const const_key_view_type& keys, const BinOp& op, bool within_bins = false)
      : BinSort(instance, keys, 0, keys.extent(0), op, within_bins) {}

  // Allocates the results for the keys [begin, end), and is complete on return.
  BinSort(const const_key_view_type& keys, std::int64_t begin, std::int64_t end, const BinOp& op,
          bool within_bins = false)
      : BinSort(execution_space(), keys, begin, end, op, within_bins) {
    weft::fence(impl::sort_label);
  }

  // Allocates the results for all the keys, and is complete on return.
  BinSort(const const_key_view_type& keys, const BinOp& op, bool within_bins = false)
      : BinSort(keys, 0, keys.extent(0), op, within_bins) {}

  // Finds the order, the offsets and the counts from the keys as they are now. It is ordered on `instance`, and waits
  // for that if it sorts within bins.
  template <class Instance>
    requires is_execution_space_v<Instance>
  void create_permute_vector(const Instance& instance) {
    static_assert(impl::one_side_reaches(KeyView::memory_space::impl_kind, kind),
                  "weft::BinSort: one execution space must reach both the keys and the BinSort's own space");
    if (!has_order_.is_allocated()) return;
    constexpr bool on_gpu = impl::works_on_gpu<Instance, KeyView::memory_space::impl_kind, kind>;
    if (!sort_order.empty())
      impl::run_sort<on_gpu>(instance, impl::outline_of(keys_), [&](const auto& worker) {
        group_by_bin(worker);
        if (sort_within_bins) order_each_bin(worker);
      });
    has_order_() = true;
  }

  // Finds the order, the offsets and the counts, after all earlier work, and is complete on return.
  void create_permute_vector() {
    impl::between_fences<execution_space>(impl::sort_label, [&](const auto& space) { create_permute_vector(space); });
  }

  // Puts the rows [begin, end) of `values`, of any rank, into the keys' order; an empty View is left alone. Throws
  // unless there is a row for each key and `create_permute_vector` has been called.
  template <class Instance, class Values>
    requires is_execution_space_v<Instance>
  void sort(const Instance& instance, const Values& values, std::int64_t begin, std::int64_t end) const {
    if constexpr (impl::Chunked<Values>)
      impl::reorder_in_a_view(instance, values, [&](const auto& whole) { this->sort(instance, whole, begin, end); });
    else if (!values.empty()) permute<Values>(instance, impl::rows_to_sort(impl::array_of(values), begin, end));
  }

  // Puts the rows that have the keys' indices into the keys' order; or all rows, if there is just one for each key.
  template <class Instance, class Values>
    requires is_execution_space_v<Instance>
  void sort(const Instance& instance, const Values& values) const {
    if constexpr (impl::Chunked<Values>)
      impl::reorder_in_a_view(instance, values, [&](const auto& whole) { this->sort(instance, whole); });
    else if (!values.empty())
      permute<Values>(instance, impl::rows_of_keys(impl::array_of(values), range_begin, range_begin + count()));
  }

  // Puts the rows [begin, end) of `values` into the keys' order, after all earlier work.
  template <class Values>
  void sort(const Values& values, std::int64_t begin, std::int64_t end) const {
    impl::between_fences<execution_space>(impl::sort_label,
                                          [&](const auto& space) { sort(space, values, begin, end); });
  }

  // Puts the rows that have the keys' indices, or all if there is one for each key, into order after all earlier work.
  template <class Values>
  void sort(const Values& values) const {
    impl::between_fences<execution_space>(impl::sort_label, [&](const auto& space) { sort(space, values); });
  }

  // For each place in the order, the index in the View of keys of the one that goes there.
  WEFT_FUNCTION offset_type get_permute_vector() const { return sort_order; }

  // For each bin, its first place in the order.
  WEFT_FUNCTION offset_type get_bin_offsets() const { return bin_offsets; }

  // For each bin, the number of its keys.
  WEFT_FUNCTION bin_count_type get_bin_count() const { return bin_count_const; }

 private:
  static_assert(std::is_integral_v<SizeType>, "weft::BinSort: the size type must be an integer");
  static constexpr impl::MemoryKind kind = Space::memory_space::impl_kind;
  using Binned = impl::BinnedKeys<const_key_view_type, BinOp>;

  int count() const { return sort_order.extent_int(0); }
  Binned binned() const { return {keys_, bin_op, range_begin, bin_offsets.extent_int(0) - 1}; }

  template <class Worker>
  void group_by_bin(const Worker& worker) const {
    impl::Internal& instance = worker.impl_internal();
    const RangePolicy<Worker> each_key(worker, 0, count());
    const impl::SortBuffer bins(instance, count(), sizeof(int));
    const impl::SortBuffer indices(instance, count(), sizeof(int));
    weft::parallel_for("weft::BinSort bins", each_key,
                       impl::ListBins<Binned>{binned(), bins.as<int>(), indices.as<int>()});
    if (const int bits = weft::bit_width(static_cast<unsigned>(binned().last_bin)); bits > 0)
      impl::radix_sort(instance, bins.array(), {impl::KeyFormat::unsigned_integer, bits}, indices.array());

    weft::deep_copy(worker, View<int*, Space>(bin_count_atomic), 0);
    weft::parallel_for("weft::BinSort order", each_key,
                       impl::RecordOrder<SizeType>{bins.as<int>(), indices.as<int>(), count(), sort_order.data(),
                                                   bin_count_atomic.data()});
    weft::parallel_scan("weft::BinSort offsets", RangePolicy<Worker>(worker, 0, bin_count_atomic.size()),
                        impl::EndsToCounts<SizeType>{bin_count_atomic.data(), bin_offsets.data()});
  }

  template <class Worker>
  void order_each_bin(const Worker& worker) const {
    int large_bins = 0;
    weft::parallel_reduce(
        "weft::BinSort small bins", RangePolicy<Worker>(worker, 0, bin_count_atomic.size()),
        impl::SortSmallBins<Binned, SizeType>{binned(), bin_count_atomic.data(), bin_offsets.data(), sort_order.data()},
        large_bins);
    // One sort of the whole order shares even a single bin among all threads, and skips much of what is in order.
    if (large_bins > 0)
      impl::sort_arrays<Worker::impl_is_gpu, SizeType, impl::NoValue, true>(
          worker.impl_internal(), impl::array_of(sort_order), impl::no_values, impl::ByBinThenKey<Binned>{binned()});
  }

  template <class Values, class Instance>
  void permute(const Instance& instance, const impl::RawArray& rows) const {
    constexpr impl::MemoryKind value_kind = Values::memory_space::impl_kind;
    static_assert(impl::one_side_reaches(value_kind, kind),
                  "weft::BinSort: one execution space must reach both the values and the BinSort's own space");
    if constexpr (impl::check_sort_values<Values>()) {
      constexpr bool on_gpu = impl::works_on_gpu<Instance, value_kind, kind>;
      impl::check_bin_sort_rows(rows, count(), has_order_.is_allocated() && has_order_());
      impl::run_sort<on_gpu>(instance, rows, [&](const auto& worker) {
        impl::Permutation(worker.impl_internal(), rows)
            .apply<typename Values::value_type, on_gpu>(
                {sort_order.data(), sizeof(SizeType), static_cast<std::size_t>(range_begin)});
      });
      impl::complete(instance, impl::sort_label);
    }
  }

  const_key_view_type keys_;
  View<bool, HostSpace> has_order_;
};

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
