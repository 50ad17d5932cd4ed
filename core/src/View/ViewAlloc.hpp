// The options of a View's allocation.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Base/Macros.hpp>

namespace weft {
namespace impl {

struct WithoutInitializingTag {};
struct SequentialHostInitTag {};
// The base of the options that are accepted and change nothing.
struct IgnoredOption {};
struct AllowPaddingTag : IgnoredOption {};

struct NoInstance {};

// `Instance` is an execution space or NoInstance; `Memory` is a memory space or void.
template <class Instance, class Memory, bool Initializes, bool IsSequential>
struct AllocationOptions {
  using instance_type = Instance;
  using impl_memory = Memory;
  static constexpr bool has_instance = !std::is_same_v<Instance, NoInstance>;
  static constexpr bool initializes = Initializes;
  static constexpr bool is_sequential = IsSequential;

  AllocationOptions() = default;
  explicit AllocationOptions(std::string_view name) : label(name) {}

  std::string label;
  Instance instance;
};

template <class T>
concept AllocationOptionSet = requires { typename T::impl_memory; };

// To a View of characters, a pointer to them is data.
template <class T, class Pointer>
concept LabelOrOptions =
    AllocationOptionSet<T> || (Label<T> && !(std::is_pointer_v<T> && std::is_convertible_v<T, Pointer>));

template <class T>
concept AllocationFlag = std::is_same_v<T, WithoutInitializingTag> || std::is_same_v<T, SequentialHostInitTag> ||
                         std::is_base_of_v<IgnoredOption, T>;

// What may lead the arguments of resize, realloc and the mirror functions.
template <class T>
concept AllocationArgument = AllocationOptionSet<T> || AllocationFlag<T> || is_execution_space_v<T>;

}  // namespace impl

// For `view_alloc`: the View neither constructs nor destroys its elements.
inline constexpr impl::WithoutInitializingTag WithoutInitializing{};
// For `view_alloc`: constructs and destroys the elements one by one on the host, for types that allocate or dispatch.
inline constexpr impl::SequentialHostInitTag SequentialHostInit{};
// For `view_alloc`: accepted, with no effect.
inline constexpr impl::AllowPaddingTag AllowPadding{};

// Made from a label, it is `view_alloc(label, WithoutInitializing)`.
using ViewAllocateWithoutInitializing = impl::AllocationOptions<impl::NoInstance, void, false, false>;

// Options to give a View's constructor in place of a label. It takes, in any order: a label, an instance to order the
// allocation on, the View's memory space, `WithoutInitializing`, `SequentialHostInit` and `AllowPadding`.
template <class... Arguments>
auto view_alloc(const Arguments&... arguments) {
  static_assert(((impl::Label<Arguments> || impl::AllocationFlag<Arguments> || is_execution_space_v<Arguments> ||
                  is_memory_space_v<Arguments>) &&
                 ...),
                "weft::view_alloc: each argument must be a label, an execution space, a memory space, "
                "WithoutInitializing, SequentialHostInit or AllowPadding");
  impl::AllocationOptions<impl::first_match_t<is_execution_space, impl::NoInstance, Arguments...>,
                          impl::first_match_t<is_memory_space, void, Arguments...>,
                          !(std::is_same_v<Arguments, impl::WithoutInitializingTag> || ...),
                          (std::is_same_v<Arguments, impl::SequentialHostInitTag> || ...)>
      options;
  [[maybe_unused]] const auto take = [&]<class Argument>(const Argument& argument) {
    if constexpr (impl::Label<Argument>) options.label = std::string_view(argument);
    else if constexpr (is_execution_space_v<Argument>) options.instance = argument;
  };
  (take(arguments), ...);
  return options;
}

// Returns `data`, for a View's constructor to wrap.
template <class T>
WEFT_FUNCTION constexpr T* view_wrap(T* data) {
  return data;
}

namespace impl {

template <class Argument>
auto as_options(const Argument& argument) {
  if constexpr (AllocationOptionSet<Argument>) return argument;
  else return view_alloc(argument);
}

}  // namespace impl
}  // namespace weft
