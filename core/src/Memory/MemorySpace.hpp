// Where data lives, and who can reach it.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft {

// An execution space paired with a memory space, as a template argument of a View or a container.
template <class ExecutionSpace, class MemorySpace>
struct Device {
  using execution_space = ExecutionSpace;             // Where kernels run.
  using memory_space = MemorySpace;                   // Where the data is.
  using device_type = Device;                         // Marks the type as a `Device`.
  using size_type = typename MemorySpace::size_type;  // As in the memory space.
};

namespace impl {

// A memory space, such as `HostSpace`, `CudaSpace` or `SharedSpace`. An object holds nothing.
//
// A build has at most one GPU back end, so the kind alone identifies a space.
template <MemoryKind Kind>
class MemorySpace {
  static constexpr bool belongs_to_gpu = Kind == MemoryKind::device || Kind == MemoryKind::shared;

 public:
  using memory_space = MemorySpace;  // Marks the type as a memory space.
  // The GPU's space for device and shared memory, and `DefaultHostExecutionSpace` for the rest.
  using execution_space = std::conditional_t<belongs_to_gpu, DefaultExecutionSpace, DefaultHostExecutionSpace>;
  // The unsigned type for sizes: `std::size_t` in `HostSpace`, and `unsigned` elsewhere. It does not limit a View.
  using size_type = std::conditional_t<Kind == MemoryKind::host, std::size_t, unsigned>;
  // The signed type of the same width.
  using index_type = std::make_signed_t<size_type>;
  // This space paired with its execution space.
  using device_type = Device<execution_space, MemorySpace>;
  static constexpr MemoryKind impl_kind = Kind;

  // The name that messages and tools use.
  static constexpr const char* name() { return memory_name(Kind); }

  // Uninitialised memory, to be given back with `deallocate`. Throws `OutOfMemory` if there is too little.
  void* allocate(std::size_t bytes) const { return allocate_raw({}, Kind, bytes); }
  // The same, with a label for errors and tools. Tools are told of `bytes`, whatever `reported` is.
  void* allocate(std::string_view label, std::size_t bytes, std::size_t /*reported*/ = 0) const {
    return allocate_raw(label, Kind, bytes);
  }
  // The same, after an instance. The memory is ready for any instance, so the one given does not matter.
  template <class Space, class... Arguments>
    requires is_execution_space_v<Space>
  void* allocate(const Space& /*instance*/, const Arguments&... arguments) const {
    return allocate(arguments...);
  }
  // Frees what `allocate` gave, or nothing if `data` is null; the other arguments are ignored. Freeing twice, or in the
  // wrong space, is an Error.
  void deallocate(void* data, std::size_t /*bytes*/) const { deallocate_raw(Kind, data); }
  void deallocate(std::string_view /*label*/, void* data, std::size_t /*bytes*/, std::size_t /*reported*/ = 0) const {
    deallocate_raw(Kind, data);
  }
};

using DefaultMemorySpace = MemorySpace<has_gpu ? MemoryKind::device : MemoryKind::host>;

}  // namespace impl

// The host's ordinary memory, which a GPU does not reach.
using HostSpace = impl::MemorySpace<impl::MemoryKind::host>;
// Memory that every execution space reaches, and whose pages migrate to their user. Without a GPU it is `HostSpace`.
using SharedSpace = impl::MemorySpace<impl::has_gpu ? impl::MemoryKind::shared : impl::MemoryKind::host>;
// Memory that every execution space reaches, and that stays on the host. Without a GPU it is `HostSpace`.
using SharedHostPinnedSpace = impl::MemorySpace<impl::has_gpu ? impl::MemoryKind::pinned : impl::MemoryKind::host>;
// Whether the build has the space of this name. Every build has.
inline constexpr bool has_shared_space = true;
inline constexpr bool has_shared_host_pinned_space = true;

// For a View that takes the elements of one in any space, such as a parameter of a function that kernels call. It
// cannot allocate, and the library cannot copy or fill it.
struct AnonymousSpace {
  using memory_space = AnonymousSpace;  // Marks the type as a memory space.
  // The default execution space.
  using execution_space = DefaultExecutionSpace;
  // The unsigned type for sizes.
  using size_type = std::size_t;
  // This space paired with that one.
  using device_type = Device<execution_space, memory_space>;
  static constexpr impl::MemoryKind impl_kind = SharedSpace::impl_kind;

  // The text `"Anonymous"`.
  static constexpr const char* name() { return "Anonymous"; }
};

// What `From` can do with memory in `To`. Each is any kind of space; as `From`, a memory space stands for its execution
// space.
template <class From, class To>
struct SpaceAccessibility {
 private:
  using Kind = impl::MemoryKind;
  static constexpr Kind from = From::memory_space::impl_kind;
  static constexpr Kind to = To::memory_space::impl_kind;

 public:
  // Whether kernels of `From` can read and write that memory.
  static constexpr bool accessible =
      From::execution_space::impl_is_gpu ? impl::gpu_reaches(to) : impl::host_reaches(to);
  // Whether `From` is a memory space, and a View there may refer to memory in `To`.
  static constexpr bool assignable =
      is_memory_space_v<From> &&
      (std::is_same_v<From, AnonymousSpace> || std::is_same_v<To, AnonymousSpace> || from == to ||
       (from == Kind::host && to == Kind::pinned) || (from == Kind::device && to == Kind::shared));
  // Whether `deep_copy` works between the two, as it does between any.
  static constexpr bool deepcopy = true;
  // `From` if the memory is accessible, and otherwise the `Device` of its execution and memory spaces.
  using space =
      std::conditional_t<accessible, From, Device<typename From::execution_space, typename From::memory_space>>;
};

// As `malloc`, in the memory of `Space`, with a label for errors and tools. No bytes give null. Throws `OutOfMemory` if
// there is too little.
template <class Space = impl::DefaultMemorySpace>
void* allocate(std::string_view label, std::size_t bytes) {
  return bytes == 0 ? nullptr : impl::allocate_raw(label, Space::memory_space::impl_kind, bytes);
}

// The same, with no label.
template <class Space = impl::DefaultMemorySpace>
void* allocate(std::size_t bytes) {
  return allocate<Space>({}, bytes);
}

// As `realloc`, for what `allocate` gave in the same space. It waits for all work, and moves the bytes to new memory.
// If it throws, `data` is as it was.
template <class Space = impl::DefaultMemorySpace>
void* reallocate(void* data, std::size_t bytes) {
  return impl::reallocate_raw(Space::memory_space::impl_kind, data, bytes);
}

// As `free`, for what `allocate` or `reallocate` gave. Freeing twice, or in the wrong space, is an Error.
template <class Space = impl::DefaultMemorySpace>
void deallocate(void* data) {
  impl::deallocate_raw(Space::memory_space::impl_kind, data);
}

}  // namespace weft
