// Execution spaces, their instances, and the traits that classify spaces.
#include <sstream>
#include <vector>

#include "../Observe.hpp"

namespace observations::execution_spaces {

using Kokkos::HostSpace, Kokkos::Serial, Kokkos::SpaceAccessibility;
using Kokkos::Experimental::partition_space;
using Space = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;
using std::is_same_v;

template <class T>
void see_kinds(const char* name) {
  see(name, Kokkos::is_execution_space_v<T>, Kokkos::is_memory_space_v<T>, Kokkos::is_device_v<T>,
      Kokkos::is_space<T>::value, Kokkos::is_array_layout_v<T>, Kokkos::is_memory_traits_v<T>,
      Kokkos::is_execution_policy_v<T>, Kokkos::is_reducer_v<T>, Kokkos::is_team_handle_v<T>);
}

struct DerivedSpace : Serial {};
struct DerivedPolicy : Kokkos::RangePolicy<> {};
struct NamesASpace {
  using execution_space = Serial;
  using memory_space = HostSpace;
};

OBSERVE(Kinds) {
  see_kinds<Space>("execution space");
  see_kinds<const Space>("const execution space");
  see_kinds<Space&>("reference");
  see_kinds<Space::memory_space>("memory space");
  see_kinds<Space::device_type>("device");
  see_kinds<Space::scratch_memory_space>("scratch");
  see_kinds<Kokkos::AnonymousSpace>("anonymous");
  see_kinds<Kokkos::LayoutStride>("layout");
  see_kinds<Kokkos::MemoryUnmanaged>("memory traits");
  see_kinds<Kokkos::TeamPolicy<>>("policy");
  see_kinds<Kokkos::TeamPolicy<>::member_type>("team");
  see_kinds<Kokkos::Sum<int>>("reducer");
  see_kinds<Kokkos::View<int*>>("View");
  see_kinds<DerivedSpace>("derived space");
  see_kinds<DerivedPolicy>("derived policy");
  see_kinds<NamesASpace>("functor");
  see_kinds<int>("int");
  see_kinds<void>("void");
}

OBSERVE(SerialSpace) {
  SEE(Serial::name(), Serial().concurrency(), Serial() == Serial(), Serial() != Serial());
  SEE(is_same_v<Serial::memory_space, HostSpace>, is_same_v<Serial::array_layout, Kokkos::LayoutRight>);
  SEE(is_same_v<Serial::device_type, Kokkos::Device<Serial, HostSpace>>, is_same_v<Serial::size_type, std::size_t>);
  SEE(is_same_v<Serial::scratch_memory_space::execution_space, Serial>);
  SEE(is_same_v<HostSpace::execution_space, Host>);
  SEE(std::is_nothrow_move_constructible_v<Serial>, std::is_copy_assignable_v<Space>);
  std::ostringstream out;
  Serial().print_configuration(out);
  SEE(out.str().empty());
}

OBSERVE(NewSerialInstance) {
  const Serial made(Kokkos::NewInstance{});
  Serial copy;
  copy = made;
  SEE(made == Serial(), made == copy, made == Serial(Kokkos::NewInstance{}), made.concurrency());
}

template <class From, class To>
void see_access(const char* what) {
  using Access = SpaceAccessibility<From, To>;
  see(what, static_cast<bool>(Access::accessible), static_cast<bool>(Access::assignable),
      static_cast<bool>(Access::deepcopy), is_same_v<typename Access::space, From>);
}

template <class From, class To>
constexpr bool reaches = SpaceAccessibility<From, To>::accessible;

OBSERVE(Accessibility) {
  see_access<HostSpace, HostSpace>("the host to itself");
  see_access<Space::memory_space, Space::memory_space>("the default memory to itself");
  see_access<Space::scratch_memory_space, Space::scratch_memory_space>("scratch to itself");
  SEE(reaches<Serial, HostSpace>, reaches<Serial::device_type, HostSpace>, reaches<Space, Space::memory_space>);
  SEE(reaches<Space, Kokkos::AnonymousSpace>, reaches<Kokkos::AnonymousSpace, Space::memory_space>);
  SEE(reaches<Serial, Serial::scratch_memory_space>, reaches<Serial::scratch_memory_space, HostSpace>);
  SEE(reaches<Space, Kokkos::SharedSpace>, reaches<Host, Kokkos::SharedHostPinnedSpace>);
}

OBSERVE(AssignableFromAnExecutionSpace) {
  see_access<Serial, HostSpace>("Serial to the host");
  see_access<Serial::device_type, HostSpace>("a device to the host");
}

int sum_on(const Space& instance) {
  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<>(instance, 0, 100), KOKKOS_LAMBDA(int i, int& partial) { partial += i; }, sum);
  instance.fence("done");
  return sum;
}

OBSERVE(Partitions) {
  const auto parts = partition_space(Space(), 1, 2);
  SEE(parts.size(), parts[1] == Space(parts[1]));
  SEE(parts[0].concurrency() >= 1, parts[0].concurrency() <= parts[1].concurrency());
  SEE(sum_on(parts[0]), sum_on(parts[1]));
  SEE(Kokkos::RangePolicy<>(parts[1], 0, 1).space() == parts[1]);
  SEE(Kokkos::TeamPolicy<>(parts[1], 1, 1).space() == parts[1]);
  SEE(Kokkos::MDRangePolicy<Kokkos::Rank<2>>(parts[1], {0, 0}, {1, 1}).space() == parts[1]);
  const auto from_vector = partition_space(Space(), std::vector<double>{0.5, 0.5, 0.5});
  SEE(from_vector.size(), sum_on(from_vector[2]));
  const auto whole = partition_space(Space(), std::vector<int>{7});
  SEE(whole[0].concurrency() == Space().concurrency());
  const auto serial = partition_space(Serial(), 1, 1);
  SEE(serial[0] == serial[1], serial[0] == Serial(), serial[1].concurrency());
}

OBSERVE(PartitionWithoutWeights) { SEE(partition_space(Serial(), std::vector<int>()).size()); }
OBSERVE(SerialPartitionOfZeroWeights) { SEE(partition_space(Serial(), 0, 0).size()); }

OBSERVE(Counts) {
  SEE(Kokkos::num_threads() == Host().concurrency(), Space().concurrency() >= 1);
  constexpr bool has_device = !is_same_v<Space, Host>;
  SEE((Kokkos::device_id() == -1) != has_device, (Kokkos::num_devices() == -1) != has_device);
}

OBSERVE(Timer) {
  Kokkos::Timer timer;
  const double first = timer.seconds();
  SEE(first >= 0, timer.seconds() >= first, is_same_v<decltype(timer.seconds()), double>);
  timer.reset();
  SEE(timer.seconds() >= 0);
}

}  // namespace observations::execution_spaces
