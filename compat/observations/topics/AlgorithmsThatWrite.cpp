#include "../Positions.hpp"

namespace observations::algorithms_that_write {

using Space = Kokkos::DefaultExecutionSpace;
using Array = Kokkos::View<int*>;

// `change(v, out)` returns a position. `out` has two elements to spare.
template <class Change>
void see_change(const std::string& what, const Change& change) {
  for (const auto& values : std::vector<std::vector<int>>{{}, {12}, {11, 12, 12, 25, 24, 12, 37}}) {
    const Array v = sample(values), out = sample(std::vector<int>(values.size() + 2, -1));
    const int result = change(v, out);
    see(what + ' ' + text(values), result, elements(v), elements(out));
  }
}

#define SEE_CHANGE(...)    \
  see_change(#__VA_ARGS__, \
             []([[maybe_unused]] const Array& v, [[maybe_unused]] const Array& out) { return __VA_ARGS__; })

// What follows the end that these return is unspecified.
int cut(const Array& v, int first, int last) {
  Kokkos::deep_copy(Kokkos::subview(v, Kokkos::make_pair(0, first)), 0);
  Kokkos::deep_copy(Kokkos::subview(v, Kokkos::make_pair(last, v.extent_int(0))), 0);
  return last - first;
}

OBSERVE(Overwriting) {
  SEE_CHANGE(KE::fill(Space(), v, 3), 0);
  SEE_CHANGE(position(out, KE::fill_n(Space(), out, v.size(), 3)));
  SEE_CHANGE(position(out, KE::fill_n(Space(), KE::begin(out), -1, 3)));
  SEE_CHANGE(KE::generate(Space(), v, Seven()), 0);
  SEE_CHANGE(position(out, KE::generate_n(Space(), out, v.size(), Seven())));
  SEE_CHANGE(KE::for_each(Space(), v, Doubles()), 0);
  SEE_CHANGE(position(out, KE::for_each_n(Space(), out, v.size(), Doubles())));
  SEE_CHANGE(KE::replace(Space(), v, 12, 0), 0);
  SEE_CHANGE(KE::replace_if(Space(), v, IsEven(), 0), 0);
  SEE_CHANGE(position(out, KE::transform(Space(), v, out, Negated())));
  SEE_CHANGE(position(v, KE::transform(Space(), v, v, Negated())));
  SEE_CHANGE(
      position(out, KE::transform(Space(), KE::begin(v), KE::end(v), KE::begin(out), KE::begin(out), Difference())));
}

OBSERVE(Copying) {
  SEE_CHANGE(position(out, KE::copy(Space(), v, out)));
  SEE_CHANGE(position(out, KE::copy_n(Space(), v, v.size() / 2, out)));
  SEE_CHANGE(position(out, KE::copy_n(Space(), KE::begin(v), -1, KE::begin(out))));
  SEE_CHANGE(position(out, KE::copy_backward(Space(), v, out)));
  SEE_CHANGE(position(out, KE::move(Space(), v, out)));
  SEE_CHANGE(position(out, KE::move_backward(Space(), v, out)));
  SEE_CHANGE(position(out, KE::swap_ranges(Space(), KE::begin(v), KE::end(v), KE::begin(out))));
  SEE_CHANGE(position(out, KE::replace_copy(Space(), v, out, 12, 0)));
  SEE_CHANGE(position(out, KE::replace_copy_if(Space(), v, out, IsEven(), 0)));
}

OBSERVE(Reordering) {
  SEE_CHANGE(KE::reverse(Space(), v), 0);
  SEE_CHANGE(position(out, KE::reverse_copy(Space(), v, out)));
  SEE_CHANGE(position(v, KE::rotate(Space(), v, v.size() / 3)));
  SEE_CHANGE(position(v, KE::rotate(Space(), v, v.size())));
  SEE_CHANGE(position(v, KE::rotate(Space(), KE::begin(v), KE::begin(v), KE::end(v))));
  SEE_CHANGE(position(out, KE::rotate_copy(Space(), v, v.size() / 3, out)));
  SEE_CHANGE(position(out, KE::rotate_copy(Space(), v, v.size(), out)));
}

OBSERVE(Shifting) {
  SEE_CHANGE(position(v, KE::shift_left(Space(), v, 0)));
  SEE_CHANGE(position(v, KE::shift_left(Space(), v, 2)));
  SEE_CHANGE(position(v, KE::shift_left(Space(), v, 7)));
  SEE_CHANGE(position(v, KE::shift_right(Space(), v, 0)));
  SEE_CHANGE(position(v, KE::shift_right(Space(), v, 2)));
  SEE_CHANGE(position(v, KE::shift_right(Space(), v, 9)));
}

OBSERVE(Selecting) {
  SEE_CHANGE(position(out, KE::copy_if(Space(), v, out, IsEven())));
  SEE_CHANGE(position(out, KE::remove_copy(Space(), v, out, 12)));
  SEE_CHANGE(position(out, KE::remove_copy_if(Space(), v, out, IsEven())));
  SEE_CHANGE(position(out, KE::unique_copy(Space(), v, out)));
  SEE_CHANGE(position(out, KE::unique_copy(Space(), v, out, SameTens())));
  SEE_CHANGE(cut(v, 0, position(v, KE::remove(Space(), v, 12))));
  SEE_CHANGE(cut(v, 0, position(v, KE::remove_if(Space(), v, IsEven()))));
  SEE_CHANGE(cut(v, 0, position(v, KE::unique(Space(), v))));
  SEE_CHANGE(cut(v, 0, position(v, KE::unique(Space(), v, SameTens()))));
  const Array even = sample({0, 0, 0}), odd = sample({0, 0});
  const auto ends = KE::partition_copy(Space(), sample({1, 2, 4, 3}), even, odd, IsEven());
  SEE(position(even, ends.first), position(odd, ends.second), elements(even), elements(odd));
}

OBSERVE(UniqueByAnUnsymmetricTest) {
  const Array v = sample({5, 9, 1, 2, 3, 7, 6}), out = sample({0, 0, 0, 0, 0, 0, 0});
  SEE(position(out, KE::unique_copy(Space(), v, out, IsOneBelow())));
  SEE(cut(v, 0, position(v, KE::unique(Space(), v, IsOneBelow()))));
  SEE(elements(out), elements(v));
}

OBSERVE(Strided) {
  const Kokkos::View<int**, Kokkos::LayoutRight> m("m", 4, 2);
  const auto left = Kokkos::subview(m, Kokkos::ALL, 0), right = Kokkos::subview(m, Kokkos::ALL, 1);
  KE::copy(Space(), sample({1, 2, 3, 4}), left);
  KE::reverse_copy(Space(), left, right);
  SEE(in_memory(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), m)));
}

#undef SEE_CHANGE

}  // namespace observations::algorithms_that_write
