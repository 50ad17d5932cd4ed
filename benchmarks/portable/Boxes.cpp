// MDRangePolicy at every rank, and on boxes that are thin in each direction.
#include "Inputs.hpp"

namespace bench {

template <int Rank>
struct Data : std::type_identity<typename Data<Rank - 1>::type*> {};
template <>
struct Data<0> : std::type_identity<double> {};

// Not an alias: nvcc would put `int` in its place, and leave no pack to expand.
template <auto>
struct Int : std::type_identity<int> {};

template <int... Sides>
struct Box {
  static constexpr int rank = sizeof...(Sides);
  using Field = View<typename Data<rank>::type>;

  static auto policy() { return Kokkos::MDRangePolicy<Kokkos::Rank<rank>>({0 * Sides...}, {Sides...}); }
  static Field filled(double value) {
    const Field field("field", Sides...);
    Kokkos::deep_copy(field, value);
    return field;
  }
};

// These depend on the rank alone, so boxes of one rank share their kernels, which do not know the sides.
template <class Field, class... Index>
struct Scale {
  Field x, y;
  KOKKOS_FUNCTION void operator()(Index... i) const { y(i...) = 3 * x(i...) + 1; }
};

template <class Field, class... Index>
struct AddUp {
  Field x;
  KOKKOS_FUNCTION void operator()(Index... i, double& partial) const { partial += x(i...); }
};

template <int... Sides>
void box_for(Run& run) {
  using Shape = Box<Sides...>;
  const Scale<typename Shape::Field, typename Int<Sides>::type...> body{Shape::filled(2), Shape::filled(0)};
  run.time(fenced([&] { parallel_for("box", Shape::policy(), body); }));
  expect_elements(run, body.y, [](int) { return 7; });
}

template <int... Sides>
void box_reduce(Run& run) {
  using Shape = Box<Sides...>;
  const AddUp<typename Shape::Field, typename Int<Sides>::type...> body{Shape::filled(2)};
  double total = 0;
  run.time(fenced([&] { parallel_reduce("box", Shape::policy(), body, total); }));
  run.expect(total == (2.0 * ... * Sides));
}

template <int... Sides>
void add_box() {
  const std::string sides = (... + ('x' + std::to_string(Sides))).substr(1);
  add("box_for/" + sides, box_for<Sides...>);
  add("box_reduce/" + sides, box_reduce<Sides...>);
}

const Cases boxes([] {
  add_box<11, 9>();
  add_box<501, 523>();
  add_box<3, 87'381>();
  add_box<87'381, 3>();
  add_box<63, 65, 67>();
  add_box<1, 501, 523>();
  add_box<501, 523, 1>();
  add_box<29'127, 3, 3>();
  add_box<21, 23, 23, 25>();
  add_box<11, 11, 13, 13, 13>();
  add_box<7, 9, 7, 9, 7, 9>();
});

}  // namespace bench
