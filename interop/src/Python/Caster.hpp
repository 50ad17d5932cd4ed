// What the casters of both binding libraries share.
#pragma once

#include <weft/Interop/Python/Arguments.hpp>

namespace weft::impl::python {

[[maybe_unused]] inline const bool starts_when_first_used = (start_on_first_use(), true);

template <std::size_t Size>
struct FixedText {
  char text[Size] = {};
  std::size_t size = 0;

  constexpr void append(std::string_view more) {
    for (const char c : more) text[size++] = c;
  }
  constexpr void append(std::size_t number) {
    if (number >= 10) append(number / 10);
    text[size++] = static_cast<char>('0' + number % 10);
  }
};

// Such as: View[const float64, (*, 3), C, Host].
template <class AnyView>
constexpr FixedText<256> padded_signature() {
  constexpr ViewNeeds needs = needs_of_view<AnyView>();
  FixedText<256> out;
  out.append(view_mark);
  out.append(needs.writes ? "" : "const ");
  out.append(number_kind_names[needs.type.kind]);
  if (needs.type.kind != NumberType::boolean) out.append(8 * needs.type.bytes);
  out.append(", (");
  for (int d = 0; d < needs.rank; ++d) {
    out.append(d > 0 ? ", " : "");
    if (needs.fixed[d] == 0) out.append("*");
    else out.append(needs.fixed[d]);
  }
  out.append(needs.order == ViewNeeds::any    ? "), strided, "
             : needs.rank < 2                 ? "), "
             : needs.order == ViewNeeds::left ? "), F, "
                                              : "), C, ");
  out.append(memory_name(needs.kind));
  out.append("]");
  return out;
}

template <class AnyView>
inline constexpr auto signature = [] {
  constexpr FixedText<256> padded = padded_signature<AnyView>();
  FixedText<padded.size + 1> exact;
  exact.append(std::string_view(padded.text, padded.size));
  return exact;
}();

// One argument of a call. Python may use the array as soon as the call has returned, and DLPack has no way to hand a
// stream back. So if a GPU can reach the array, the call ends by waiting.
template <class AnyView>
class Argument {
  static_assert(AnyView::traits::is_managed, "weft: an Unmanaged View cannot own another library's array");

 public:
  Argument() = default;
  Argument(const Argument&) = default;
  Argument& operator=(const Argument&) = default;
  ~Argument() {
    if (waits_) wait_for_gpu_unlocked();
  }

  bool take(PyObject* object, AnyView& view) noexcept try {
    std::string mismatch;
    try {
      mismatch = try_import(object, view);
    } catch (const Error& error) {
      mismatch = std::string("cannot be taken: ") + error.what();
    }
    if (!mismatch.empty()) {
      note_refusal({object, std::move(mismatch)});
      return false;
    }
    waits_ = gpu_reaches(view.impl_owner().allocation()->kind());
    if (waits_) took_gpu_array = true;
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }

 private:
  bool waits_ = false;
};

// weft::Error is a std::runtime_error, which both libraries raise as RuntimeError.
inline void raise_out_of_memory(const std::exception_ptr& exception) try {
  if (exception) std::rethrow_exception(exception);
} catch (const OutOfMemory& error) {
  PyErr_SetString(PyExc_MemoryError, error.what());
}

}  // namespace weft::impl::python
