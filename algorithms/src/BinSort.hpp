// Groups keys by bin, and applies the resulting order to any number of Views.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/BinOp.hpp>
#include <weft/Algorithms/Sort.hpp>
#include <weft/Algorithms/Sorting/BinChecks.hpp>
#include <weft/Algorithms/Sorting/BinKernels.hpp>

namespace weft {

// `BinOp` has `max_bins()`, `bin(keys, i)`, and `operator()(keys, i, j)` for the order within a bin. Keys that are tied
// keep their order. Copies share their results. Given an instance, calls are ordered on it, and only `sort` is sure to
// be complete on return.
template <class KeyView, class BinOp, class Space = typename KeyView::device_type,
          class SizeType = typename KeyView::memory_space::size_type>
class BinSort {
 public:
  using execution_space = typename Space::execution_space;
  using exec_space = execution_space;
  using bin_op_type = BinOp;
  using size_type = SizeType;
  using value_type = SizeType;
  using offset_type = View<SizeType*, Space>;
  using bin_count_type = View<const int*, Space>;
  using const_key_view_type =
      View<typename KeyView::const_data_type, typename KeyView::array_layout, typename KeyView::device_type>;

  BinSort() = default;

  // For the keys [begin, end). They are read by `create_permute_vector`, not here.
  template <class Instance>
    requires is_execution_space_v<Instance>
  BinSort(const Instance& instance, const const_key_view_type& keys, std::int64_t begin, std::int64_t end,
          const BinOp& op, bool sort_within_bins = false)
      : sorts_within_bins_(sort_within_bins), binned_{keys, op, static_cast<int>(begin), 0} {
    const auto bins = static_cast<int>(binned_.op.max_bins());
    impl::check_bin_sort(impl::array_of(keys), begin, end, bins, finite_max_v<SizeType>);
    binned_.last_bin = bins - 1;
    order_ = offset_type(view_alloc(instance, "weft::BinSort permutation", WithoutInitializing), end - begin);
    offsets_ = offset_type(view_alloc(instance, "weft::BinSort offsets"), bins);
    counts_ = View<int*, Space>(view_alloc(instance, "weft::BinSort counts"), bins);
    has_order_ = View<bool, HostSpace>(view_alloc("weft::BinSort state", WithoutInitializing));
    has_order_() = false;
  }

  template <class Instance>
    requires is_execution_space_v<Instance>
  BinSort(const Instance& instance, const const_key_view_type& keys, const BinOp& op, bool sort_within_bins = false)
      : BinSort(instance, keys, 0, keys.extent(0), op, sort_within_bins) {}

  BinSort(const const_key_view_type& keys, std::int64_t begin, std::int64_t end, const BinOp& op,
          bool sort_within_bins = false)
      : BinSort(execution_space(), keys, begin, end, op, sort_within_bins) {
    weft::fence(impl::sort_label);
  }

  BinSort(const const_key_view_type& keys, const BinOp& op, bool sort_within_bins = false)
      : BinSort(keys, 0, keys.extent(0), op, sort_within_bins) {}

  // Finds the order, the offsets and the counts from the keys as they are now.
  template <class Instance>
    requires is_execution_space_v<Instance>
  void create_permute_vector(const Instance& instance) {
    static_assert(impl::one_side_reaches(KeyView::memory_space::impl_kind, kind),
                  "weft::BinSort: one execution space must reach both the keys and the BinSort's own space");
    if (!has_order_.is_allocated()) return;
    constexpr bool on_gpu = impl::works_on_gpu<Instance, KeyView::memory_space::impl_kind, kind>;
    if (!order_.empty())
      impl::run_sort<on_gpu>(instance, impl::array_of(binned_.keys), [&](const auto& worker) {
        group_by_bin(worker);
        if (sorts_within_bins_) order_each_bin(worker);
      });
    has_order_() = true;
  }

  void create_permute_vector() {
    impl::between_fences<execution_space>(impl::sort_label, [&](const auto& space) { create_permute_vector(space); });
  }

  // Puts the rows [begin, end) of `values`, one for each key, into the keys' order.
  template <class Instance, class Values>
    requires is_execution_space_v<Instance>
  void sort(const Instance& instance, const Values& values, std::int64_t begin, std::int64_t end) const {
    if (!values.empty()) permute<Values>(instance, impl::rows_to_sort(impl::array_of(values), begin, end));
  }

  // The same for the rows that have the keys' indices; or for all rows, if there is just one for each key.
  template <class Instance, class Values>
    requires is_execution_space_v<Instance>
  void sort(const Instance& instance, const Values& values) const {
    if (!values.empty())
      permute<Values>(instance, impl::rows_of_keys(impl::array_of(values), binned_.begin, binned_.begin + count()));
  }

  template <class Values>
  void sort(const Values& values, std::int64_t begin, std::int64_t end) const {
    impl::between_fences<execution_space>(impl::sort_label,
                                          [&](const auto& space) { sort(space, values, begin, end); });
  }

  template <class Values>
  void sort(const Values& values) const {
    impl::between_fences<execution_space>(impl::sort_label, [&](const auto& space) { sort(space, values); });
  }

  // For each place in the order, the index in the View of keys of the one that goes there.
  WEFT_FUNCTION offset_type get_permute_vector() const { return order_; }
  // For each bin, its first place in the order, and how many it has.
  WEFT_FUNCTION offset_type get_bin_offsets() const { return offsets_; }
  WEFT_FUNCTION bin_count_type get_bin_count() const { return counts_; }

 private:
  static_assert(std::is_integral_v<SizeType>, "weft::BinSort: the size type must be an integer");
  static constexpr impl::MemoryKind kind = Space::memory_space::impl_kind;
  using Binned = impl::BinnedKeys<const_key_view_type, BinOp>;

  int count() const { return order_.extent_int(0); }

  template <class Worker>
  void group_by_bin(const Worker& worker) const {
    impl::Instance& instance = worker.impl_internal();
    const RangePolicy<Worker> each_key(worker, 0, count());
    const impl::SortBuffer bins(instance, count(), sizeof(int));
    const impl::SortBuffer indices(instance, count(), sizeof(int));
    weft::parallel_for("weft::BinSort bins", each_key,
                       impl::ListBins<Binned>{binned_, bins.as<int>(), indices.as<int>()});
    if (const int bits = weft::bit_width(static_cast<unsigned>(binned_.last_bin)); bits > 0)
      impl::radix_sort(instance, bins.array(), {impl::KeyFormat::unsigned_integer, bits}, indices.array());

    weft::deep_copy(worker, counts_, 0);
    weft::parallel_for(
        "weft::BinSort order", each_key,
        impl::RecordOrder<SizeType>{bins.as<int>(), indices.as<int>(), count(), order_.data(), counts_.data()});
    weft::parallel_scan("weft::BinSort offsets", RangePolicy<Worker>(worker, 0, counts_.size()),
                        impl::EndsToCounts<SizeType>{counts_.data(), offsets_.data()});
  }

  template <class Worker>
  void order_each_bin(const Worker& worker) const {
    int large_bins = 0;
    weft::parallel_reduce(
        "weft::BinSort small bins", RangePolicy<Worker>(worker, 0, counts_.size()),
        impl::SortSmallBins<Binned, SizeType>{binned_, counts_.data(), offsets_.data(), order_.data()}, large_bins);
    // One sort of the whole order shares even a single bin among all threads, and skips much of what is in order.
    if (large_bins > 0)
      impl::sort_arrays<Worker::impl_is_gpu, SizeType, impl::NoValue, true>(
          worker.impl_internal(), impl::array_of(order_), impl::no_values, impl::ByBinThenKey<Binned>{binned_});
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
                {order_.data(), sizeof(SizeType), static_cast<std::size_t>(binned_.begin)});
      });
      impl::complete(instance, impl::sort_label);
    }
  }

  bool sorts_within_bins_ = false;
  Binned binned_{};
  offset_type order_;
  offset_type offsets_;
  View<int*, Space> counts_;
  View<bool, HostSpace> has_order_;
};

}  // namespace weft
