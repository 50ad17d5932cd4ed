#include <map>
#include <mutex>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Interop/Fortran/Calls.hpp>

namespace weft::impl::fortran {
namespace {

// As in weft.f90.
enum Status : std::uint8_t { success, error, out_of_memory };

thread_local std::string last_message;

struct KeptViews {
  std::mutex mutex;
  std::multimap<const void*, LentView> by_data;
};

KeptViews& kept_views() {
  static NeverDestroyed<KeptViews> one;
  return *one;
}

int with_message(Status status, const char* message) noexcept try {
  last_message = message;
  return status;
} catch (const std::bad_alloc&) {
  last_message.clear();
  return status;
}

template <class Call>
int status_of(const Call& call) noexcept try {
  call();
  return success;
} catch (...) {
  return status_of_exception();
}

}  // namespace

int status_of_exception() noexcept try { throw; } catch (const OutOfMemory& exception) {
  return with_message(out_of_memory, exception.what());
} catch (const std::bad_alloc&) {
  return with_message(out_of_memory, "out of memory");
} catch (const std::exception& exception) {
  return with_message(error, exception.what());
} catch (...) {
  return with_message(error, "an exception that is not a std::exception");
}

void keep(const LentView& view) {
  const std::lock_guard lock(kept_views().mutex);
  kept_views().by_data.emplace(view.array().data, view);
}

extern "C" {

int weft_impl_initialize() noexcept {
  return status_of([] { initialize(); });
}
int weft_impl_finalize() noexcept {
  return status_of([] { finalize(); });
}
int weft_impl_fence() noexcept {
  return status_of([] { fence(); });
}

// The standard has every descriptor start with the address of its first element.
int weft_impl_release(const void* const* descriptor) noexcept {
  return status_of([&] {
    std::unique_lock lock(kept_views().mutex);
    const auto entry = kept_views().by_data.extract(*descriptor);
    lock.unlock();
    if (entry.empty())
      fail("weft_release was given an array that to_fortran did not give, or that is already released");
  });
}

// Copies as much as there is room for, and returns the whole length.
std::size_t weft_impl_message(char* text, std::size_t room) noexcept {
  last_message.copy(text, room);
  return last_message.size();
}

}  // extern "C"

}  // namespace weft::impl::fortran
