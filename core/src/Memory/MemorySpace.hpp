// Where data lives, and who can reach it.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft {

// An execution space paired with a memory space.
template <class ExecutionSpace, class MemorySpace>
struct Device {
  using execution_space = ExecutionSpace;
  using memory_space = MemorySpace;
  using device_type = Device;
  using size_type = typename MemorySpace::size_type;
};

namespace impl {

// A build has at most one GPU back end, so the kind alone identifies a space.
template <MemoryKind Kind>
class MemorySpace {
  static constexpr bool belongs_to_gpu = Kind == MemoryKind::device || Kind == MemoryKind::shared;

 public:
  using memory_space = MemorySpace;
  using execution_space = std::conditional_t<belongs_to_gpu, DefaultExecutionSpace, DefaultHostExecutionSpace>;
  using size_type = std::conditional_t<Kind == MemoryKind::host, std::size_t, unsigned>;
  using index_type = std::make_signed_t<size_type>;
  using device_type = Device<execution_space, MemorySpace>;
  static constexpr MemoryKind impl_kind = Kind;

  static constexpr const char* name() { return memory_name(Kind); }

  void* allocate(std::size_t bytes) const { return allocate_raw({}, Kind, bytes); }
  // Tools are told of `bytes`, whatever size is given for them to report.
  void* allocate(std::string_view label, std::size_t bytes, std::size_t /*reported*/ = 0) const {
    return allocate_raw(label, Kind, bytes);
  }
  // The memory is ready for any instance, so the one given does not matter.
  template <class Space, class... Arguments>
    requires is_execution_space_v<Space>
  void* allocate(const Space& /*instance*/, const Arguments&... arguments) const {
    return allocate(arguments...);
  }
  void deallocate(void* data, std::size_t /*bytes*/) const { deallocate_raw(Kind, data); }
  void deallocate(std::string_view /*label*/, void* data, std::size_t /*bytes*/, std::size_t /*reported*/ = 0) const {
    deallocate_raw(Kind, data);
  }
};

using DefaultMemorySpace = MemorySpace<has_gpu ? MemoryKind::device : MemoryKind::host>;

}  // namespace impl

using HostSpace = impl::MemorySpace<impl::MemoryKind::host>;
// Reachable from every execution space: the first migrates to its user, the second stays on the host.
using SharedSpace = impl::MemorySpace<impl::has_gpu ? impl::MemoryKind::shared : impl::MemoryKind::host>;
using SharedHostPinnedSpace = impl::MemorySpace<impl::has_gpu ? impl::MemoryKind::pinned : impl::MemoryKind::host>;
inline constexpr bool has_shared_space = true;
inline constexpr bool has_shared_host_pinned_space = true;

// For a View that takes the elements of one in any space, such as a parameter of a function that kernels call. It
// cannot allocate, and the library cannot copy or fill it.
struct AnonymousSpace {
  using memory_space = AnonymousSpace;
  using execution_space = DefaultExecutionSpace;
  using size_type = std::size_t;
  using device_type = Device<execution_space, memory_space>;
  static constexpr impl::MemoryKind impl_kind = SharedSpace::impl_kind;

  static constexpr const char* name() { return "Anonymous"; }
};

// `From` is any kind of space; a memory space stands for its execution space.
template <class From, class To>
struct SpaceAccessibility {
 private:
  using Kind = impl::MemoryKind;
  static constexpr Kind from = From::memory_space::impl_kind;
  static constexpr Kind to = To::memory_space::impl_kind;

 public:
  static constexpr bool accessible =
      From::execution_space::impl_is_gpu ? impl::gpu_reaches(to) : impl::host_reaches(to);
  // Whether `From` is a memory space, and a View there may refer to memory in `To`.
  static constexpr bool assignable =
      is_memory_space_v<From> &&
      (std::is_same_v<From, AnonymousSpace> || std::is_same_v<To, AnonymousSpace> || from == to ||
       (from == Kind::host && to == Kind::pinned) || (from == Kind::device && to == Kind::shared));
  static constexpr bool deepcopy = true;
  using space =
      std::conditional_t<accessible, From, Device<typename From::execution_space, typename From::memory_space>>;
};

// Uninitialised memory that is known by its address: malloc, realloc and free in a memory space. No bytes give null.
template <class Space = impl::DefaultMemorySpace>
void* allocate(std::string_view label, std::size_t bytes) {
  return bytes == 0 ? nullptr : impl::allocate_raw(label, Space::memory_space::impl_kind, bytes);
}

template <class Space = impl::DefaultMemorySpace>
void* allocate(std::size_t bytes) {
  return allocate<Space>({}, bytes);
}

// Waits for all work. If it throws, `data` is as it was.
template <class Space = impl::DefaultMemorySpace>
void* reallocate(void* data, std::size_t bytes) {
  return impl::reallocate_raw(Space::memory_space::impl_kind, data, bytes);
}

template <class Space = impl::DefaultMemorySpace>
void deallocate(void* data) {
  impl::deallocate_raw(Space::memory_space::impl_kind, data);
}

}  // namespace weft
