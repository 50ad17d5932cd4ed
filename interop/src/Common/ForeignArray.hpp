// An array of another library's or language's, and the View that shares its elements.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <weft/Core.hpp>
#include <weft/Interop/Common/NumberType.hpp>

namespace weft::impl {

struct ForeignArray {
  void* data = nullptr;
  NumberType type;
  int rank = 0;  // may be more than the arrays below hold
  std::int64_t extent[max_rank] = {};
  std::int64_t byte_stride[max_rank] = {};
  MemoryKind kind = MemoryKind::host;
  int device = 0;
  const char* strange_device = nullptr;  // its name, if this build cannot reach it
  bool is_read_only = false;

  // Sets the strides as C would.
  void pack();
};

// What a type of View asks of one.
struct ViewNeeds {
  enum Order : std::uint8_t { left, right, any };

  NumberType type;
  std::size_t alignment;
  int rank;
  std::size_t fixed[max_rank];  // 0 for an extent that is given at run time
  Order order;
  MemoryKind kind;
  bool writes;
};

template <class AnyView>
constexpr ViewNeeds needs_of_view() {
  using T = typename AnyView::value_type;
  using Layout = typename AnyView::array_layout;
  static_assert(number_type_of<T>().kind != NumberType::other,
                "weft: only a View of numbers can cross to or from another library");
  static_assert((sizeof(T) & (sizeof(T) - 1)) == 0, "weft: the size of a shared number must be a power of two");
  static_assert(BuiltInLayout<Layout>,
                "weft: a View of another library's array needs LayoutLeft, LayoutRight or LayoutStride");
  ViewNeeds needs{number_type_of<T>(),
                  alignof(T),
                  AnyView::impl_extents::rank,
                  {},
                  std::is_same_v<Layout, LayoutLeft>    ? ViewNeeds::left
                  : std::is_same_v<Layout, LayoutRight> ? ViewNeeds::right
                                                        : ViewNeeds::any,
                  AnyView::memory_space::impl_kind,
                  !std::is_const_v<T>};
  for (int d = 0; d < needs.rank; ++d) needs.fixed[d] = AnyView::impl_extents::fixed(d);
  return needs;
}

// Each says what the array has and what is needed, to follow the array's name. The first is empty if the array may fit;
// it then sets `shape`, and the array's kind if that is memory of Weft's.
std::string find_mismatch(ForeignArray& array, const ViewNeeds& needs, Shape& shape);
std::string mismatch_of_layout(const ForeignArray& array, const ViewNeeds& needs);

[[noreturn]] void throw_mismatch(std::string_view name, const std::string& mismatch);

// Sets `view`, which owns nothing, or else returns the mismatch.
template <class AnyView>
std::string try_view_of(ForeignArray& array, AnyView& view) {
  static constexpr ViewNeeds needs = needs_of_view<AnyView>();
  Shape shape;
  std::string mismatch = find_mismatch(array, needs, shape);
  if (!mismatch.empty()) return mismatch;
  const typename AnyView::impl_mapping_type mapping(shape);
  if (!mapping.describes(shape)) return mismatch_of_layout(array, needs);
  view = AnyView(ViewOwner(), static_cast<typename AnyView::pointer_type>(array.data), mapping);
  return mismatch;
}

// Another library's block, which is given back when this is destroyed. If a GPU can reach the block, that is after its
// queued work.
class Loan : public Allocation {
 public:
  explicit Loan(std::string_view label) : Allocation(label) {}

  // `view` has the array's elements and no owner, and becomes the loan's first.
  template <class AnyView>
  static void give_to(AnyView& view, Loan* loan, const ForeignArray& array) noexcept {
    loan->refer_to(array.kind, array.data, view.span() * sizeof(typename AnyView::value_type));
    // In place, since the count of owners is atomic and a call from Python pays for each copy.
    const_cast<ViewOwner&>(view.impl_owner()) = ViewOwner(loan);
  }

 private:
  void dispose() noexcept final;
};

// A device that has faulted reports that at the program's next call.
void wait_for_gpu_quietly() noexcept;

// Keeps a View's memory for another library. While it lives, shared or pinned memory is known for what it is, even if
// it comes back described as the host's.
class LentView {
 public:
  template <class AnyView>
  explicit LentView(const AnyView& view)
      : LentView(array_of(view), view.impl_owner(), number_type_of<typename AnyView::value_type>(),
                 std::is_const_v<typename AnyView::value_type>) {
    static_assert(number_type_of<typename AnyView::value_type>().kind != NumberType::other,
                  "weft: only a View of numbers can cross to or from another library");
  }
  LentView(const LentView& other);
  LentView& operator=(const LentView&) = delete;
  ~LentView();

  const ForeignArray& array() const { return array_; }

 private:
  LentView(const RawArray& elements, const ViewOwner& owner, NumberType type, bool is_read_only);
  void enter();

  ViewOwner owner_;
  ForeignArray array_;
};

}  // namespace weft::impl
