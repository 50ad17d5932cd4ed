// What each atomic operation returns and leaves.
#include <cstdint>
#include <limits>

#include "../Observe.hpp"

namespace observations::atomics {

// On an object that starts as `start`: what the first form returns and leaves, the same for the second, and what the
// third leaves.
#define SEE_ATOMIC_FORMS(name, ...)                                            \
  {                                                                            \
    T objects[] = {start, start, start};                                       \
    const T old = Kokkos::atomic_fetch_##name(&objects[0], __VA_ARGS__);       \
    const T changed = Kokkos::atomic_##name##_fetch(&objects[1], __VA_ARGS__); \
    Kokkos::atomic_##name(&objects[2], __VA_ARGS__);                           \
    see(type + " " #name, old, objects[0], changed, objects[1], objects[2]);   \
  }

template <class T>
void see_operations(const std::string& type, T start, T operand) {
  SEE_ATOMIC_FORMS(add, operand)
  SEE_ATOMIC_FORMS(sub, operand)
  SEE_ATOMIC_FORMS(mul, operand)
  SEE_ATOMIC_FORMS(div, operand)
  SEE_ATOMIC_FORMS(min, operand)
  SEE_ATOMIC_FORMS(max, operand)
  if constexpr (std::is_integral_v<T>) {
    SEE_ATOMIC_FORMS(mod, operand)
    SEE_ATOMIC_FORMS(and, operand)
    SEE_ATOMIC_FORMS(or, operand)
    SEE_ATOMIC_FORMS(xor, operand)
    SEE_ATOMIC_FORMS(nand, operand)
    SEE_ATOMIC_FORMS(lshift, 2)
    SEE_ATOMIC_FORMS(rshift, 2)
  }
}

#undef SEE_ATOMIC_FORMS

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

OBSERVE(Operations) {
  see_operations<int>("int", -29, 6);
  see_operations<std::uint8_t>("byte", 200, 77);
  see_operations<std::uint64_t>("unsigned long", 5, ~std::uint64_t{0});
  see_operations<double>("double", 7.5, -2);
}

OBSERVE(NaNsAndZeros) {
  see_operations<double>("NaN object", not_a_number, 1);
  see_operations<double>("zeros", 0.0, -0.0);
}

OBSERVE_DIFFERENCE(NaNOperand, "NaNs and ties") { see_operations<double>("NaN operand", 1, not_a_number); }

OBSERVE(Steps) {
  unsigned value = 0;
  SEE(Kokkos::atomic_fetch_dec(&value));
  SEE(Kokkos::atomic_inc_fetch(&value));
  SEE(Kokkos::atomic_fetch_inc(&value));
  SEE(Kokkos::atomic_dec_fetch(&value));
  double real = 0.5;
  Kokkos::atomic_inc(&real);
  Kokkos::atomic_inc(&real);
  Kokkos::atomic_dec(&real);
  SEE(value, real);
}

OBSERVE(OperandsAreConverted) {
  int whole = 10;
  SEE(Kokkos::atomic_mul_fetch(&whole, static_cast<short>(3)));
  double real = 1;
  SEE(Kokkos::atomic_div_fetch(&real, 4));
  volatile long shaky = 5;
  SEE(Kokkos::atomic_add_fetch(&shaky, 1));
}

OBSERVE(Exchanges) {
  int value = 1;
  SEE(Kokkos::atomic_exchange(&value, 2));
  SEE(Kokkos::atomic_compare_exchange(&value, 1, 3));
  SEE(Kokkos::atomic_compare_exchange(&value, 2, 4));
  SEE(Kokkos::atomic_load(&value));
  Kokkos::atomic_store(&value, 5);
  SEE(value);
  bool flag = false;
  SEE(Kokkos::atomic_exchange(&flag, true));
  SEE(flag);
  int* pointer = nullptr;
  SEE(Kokkos::atomic_compare_exchange(&pointer, nullptr, &value) == nullptr);
  SEE(pointer == &value);
}

OBSERVE(ComparisonOfReals) {
  double value = 0.0;
  Kokkos::atomic_compare_exchange(&value, -0.0, 1.0);
  see("zeros", value);
  value = not_a_number;
  Kokkos::atomic_compare_exchange(&value, not_a_number, 1.0);
  see("NaNs", value);
  using Complex = Kokkos::complex<double>;
  Complex z(0, 0);
  Kokkos::atomic_compare_exchange(&z, Complex(-0.0, 0), Complex(1, 1));
  see("complex zeros", z.real());
  z = Complex(not_a_number, 0);
  Kokkos::atomic_compare_exchange(&z, z, Complex(1, 1));
  see("complex NaNs", z.real());
}

struct Triple {
  double x, y, z;
  KOKKOS_FUNCTION Triple operator+(const Triple& other) const { return {x + other.x, y + other.y, z + other.z}; }
  KOKKOS_FUNCTION bool operator==(const Triple& other) const { return x == other.x && y == other.y && z == other.z; }
};

OBSERVE(LargeObjects) {
  Triple triple{1, 2, 3};
  SEE(Kokkos::atomic_fetch_add(&triple, Triple{1, 1, 1}).z);
  SEE(Kokkos::atomic_compare_exchange(&triple, Triple{0, 0, 0}, Triple{7, 7, 7}).z);
  SEE(Kokkos::atomic_compare_exchange(&triple, Triple{2, 3, 4}, Triple{8, 8, 8}).z);
  SEE(Kokkos::atomic_exchange(&triple, Triple{9, 9, 9}).z);
  SEE(Kokkos::atomic_load(&triple).z);
}

struct Totals {
  Kokkos::complex<double> z;
  Triple triple;
  double real;
  float most;
  int count;
  std::uint8_t bytes[2];
  short half_word;
};

OBSERVE(UnderContention) {
  const Kokkos::View<Totals> totals("totals");
  Kokkos::parallel_for(
      300, KOKKOS_LAMBDA(int i) {
        Totals& shared = totals();
        Kokkos::atomic_add(&shared.z, Kokkos::complex<double>(1, -i));
        Kokkos::atomic_add(&shared.triple, Triple{1, 2, 3});
        Kokkos::atomic_sub(&shared.real, 0.25);
        Kokkos::atomic_max(&shared.most, static_cast<float>(i));
        Kokkos::atomic_inc(&shared.count);
        Kokkos::atomic_inc(&shared.bytes[i % 2]);
        Kokkos::atomic_dec(&shared.half_word);
        Kokkos::memory_fence();
      });
  const Totals all = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), totals)();
  SEE(all.z.real(), all.z.imag(), all.triple.z, all.real, all.most, all.count, all.bytes, all.half_word);
}

}  // namespace observations::atomics
