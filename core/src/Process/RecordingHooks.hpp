// What the layers below the graphs ask about a thread that is recording one. Graph/ defines these.
#pragma once

#include <string_view>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// How many threads record or capture. It spares a launch and a fence a thread-local variable, which costs a call.
extern int recording_threads;
inline bool any_thread_records() { return __atomic_load_n(&recording_threads, __ATOMIC_RELAXED) != 0; }

// Whether this thread is recording its calls on the instance.
bool is_recording(const Internal& instance) noexcept;
// Whether it records or captures, on any instance.
bool is_making_graph() noexcept;

// `action` is a noun phrase.
[[noreturn, gnu::cold]] void throw_unrecordable(std::string_view action);

// Throws if this thread records on the instance, or if that is one that a graph captures from.
inline void refuse_if_recording(const Internal& instance, std::string_view action) {
  if ((any_thread_records() && is_recording(instance)) || instance.is_capturing()) throw_unrecordable(action);
}

inline void refuse_during_any_recording(std::string_view action) {
  if (any_thread_records() && is_making_graph()) throw_unrecordable(action);
}

// While this thread records or captures, the graph becomes an owner of the record, which may be null.
void keep_if_recording(SharedRecord* record);

}  // namespace weft::impl
