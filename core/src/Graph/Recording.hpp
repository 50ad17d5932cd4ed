// How a call on an instance is made at once, or kept for a graph. A thread records on one instance at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <weft/Process/Internal.hpp>
#include <weft/Process/RecordingHooks.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {

// How a graph on a GPU repeats a call. On the host every call is made anew.
enum class Replay : std::uint8_t {
  captured,        // it only queues work, so it is made once, into the vendor's graph
  dispatched,      // it may wait, or differs from one time to the next, so it is made at each submission
  writes_variable  // as dispatched, but a recording refuses it: the program expects the result on return
};

// What it takes to keep a copy of an argument.
struct OperandType {
  std::size_t bytes = 0;
  std::size_t alignment = 1;
  bool is_copyable = true;
  // Null if the bits will do. With a null `from` it destroys the object: each function adds to a kernel's compile time.
  void (*copy_or_destroy)(void* object, const void* from) = nullptr;
};

template <class T>
[[gnu::cold]] void copy_or_destroy(void* object, const void* from) {
  if (from != nullptr) ::new (object) T(*static_cast<const T*>(from));
  else static_cast<T*>(object)->~T();
}

template <class T>
constexpr OperandType operand_type() {
  if constexpr (std::is_void_v<T>) return {};
  else if constexpr (std::is_trivially_copyable_v<T>) return {sizeof(T), alignof(T)};
  else if constexpr (!std::is_copy_constructible_v<T>) return {sizeof(T), alignof(T), false};
  else return {sizeof(T), alignof(T), true, copy_or_destroy<T>};
}

// Those that a call lacks are null. The functor is the one that a graph can update.
struct Operands {
  const void* work;
  const void* functor = nullptr;
  const void* reduction = nullptr;
};

// All that depends on a call's types. It is constant data, so a kernel compiles to little more than `run`.
struct CallType {
  void (*run)(Internal& instance, std::string_view label, const Operands& operands);
  OperandType work, functor, reduction;
  const std::type_info* functor_id = nullptr;
  const std::type_info* tag_id = nullptr;
  // Tools are told of a kernel. Any other call has no range, and reports its own parts.
  KernelRange (*range)(const void* work) = nullptr;
  Activity activity = Activity::parallel_for;

  bool is_kernel() const { return range != nullptr; }
};

void run_or_record(Internal& instance, const CallType& type, std::string_view label, const Operands& operands,
                   Replay replay);

template <class Body, class Argument>
void run_body(Internal& instance, std::string_view /*label*/, const Operands& operands) {
  const Body& body = *static_cast<const Body*>(operands.work);
  if constexpr (std::is_void_v<Argument>) body(instance);
  else body(instance, *static_cast<const Argument*>(operands.functor));
}

// Calls `body(instance [, *argument])`, or records copies of the two.
template <class Body, class Argument = void>
void call_in_order(Internal& instance, std::string_view label, Replay replay, const Body& body,
                   const Argument* argument = nullptr) {
  static constexpr CallType type{
      run_body<Body, Argument>, operand_type<Body>(), operand_type<Argument>(), {}, type_for_tools<Argument>()};
  run_or_record(instance, type, label, {&body, argument}, replay);
}

}  // namespace weft::impl
