// Checks the BLAS calls, and gives each to the instance's library if that can take it, else to a portable kernel.
#include <algorithm>
#include <optional>
#include <utility>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/Portable/Kernels.hpp>

namespace weft::impl::linalg {
namespace {

const BlasLibrary* blas_of([[maybe_unused]] const Target& target) {
  if constexpr (has(Library::openblas))
    if (!target.on.is_gpu() && target.uses_libraries) return &openblas_library();
  if constexpr (has(Library::cublas))
    if (target.on.is_gpu() && target.uses_libraries) return &cublas_library();
  return nullptr;
}

std::size_t length(const RawArray& vector) { return vector.shape.extent[0]; }

BlasVector blas_vector(const RawArray& vector) {
  return {vector.data, length(vector) > 1 ? vector.shape.stride[0] : 1};
}

// The library, if it can take these vectors.
const BlasLibrary* blas_for(const Target& target, std::initializer_list<const RawArray*> vectors) {
  const BlasLibrary* const blas = blas_of(target);
  if (blas == nullptr) return nullptr;
  for (const RawArray* vector : vectors)
    for (const std::size_t integer : {length(*vector), blas_vector(*vector).step})
      if (integer == 0 || integer > blas->largest) return nullptr;
  return blas;
}

Matrix transposed(Matrix matrix) {
  std::swap(matrix.shape.extent[0], matrix.shape.extent[1]);
  std::swap(matrix.shape.stride[0], matrix.shape.stride[1]);
  return matrix;
}

Matrix apply(Op op, const RawArray& array, Element element) {
  const Matrix matrix{array, op == Op::conjugate_transpose && has_two_parts(element)};
  return op == Op::none ? matrix : transposed(matrix);
}

// The matrix as the library sees it, if it is stored by columns, or with `by_rows` by rows.
std::optional<BlasMatrix> stored_as(const BlasLibrary& blas, const Matrix& matrix, bool by_rows) {
  const auto& [rank, extent, stride] = matrix.shape;
  const int along = by_rows ? 1 : 0, across = 1 - along;
  const std::size_t leading = extent[across] > 1 ? stride[across] : extent[along];
  if ((extent[along] > 1 && stride[along] != 1) || leading < extent[along] || leading > blas.largest) return {};
  return BlasMatrix{matrix.data, leading, by_rows, matrix.is_conjugated};
}

// A matrix of gemm: as it is if the library can take that, else a packed copy.
class GemmOperand {
 public:
  GemmOperand(Internal& instance, const BlasLibrary& blas, const Matrix& matrix, bool is_output) {
    // BLAS conjugates only what it transposes, and transposes only inputs.
    std::optional<BlasMatrix> direct;
    if (!matrix.is_conjugated) direct = stored_as(blas, matrix, false);
    if (!direct && !is_output) direct = stored_as(blas, matrix, true);
    if (direct) {
      stored_ = *direct;
      return;
    }
    const bool by_rows = matrix.is_conjugated || (!is_output && matrix.shape.stride[1] < matrix.shape.stride[0]);
    const Shape packed = by_rows ? packed_in_order(matrix.shape, {0, 1}) : packed_in_order(matrix.shape, {1, 0});
    stored_ = {copy_.emplace(instance, matrix, packed).array().data, matrix.shape.extent[by_rows ? 1 : 0], by_rows,
               matrix.is_conjugated};
  }

  const BlasMatrix& stored() const { return stored_; }
  void load() const {
    if (copy_) copy_->load();
  }
  void store() const {
    if (copy_) copy_->store();
  }

 private:
  std::optional<Staged> copy_;
  BlasMatrix stored_{};
};

// Has `reduce(address)` write the result in the instance's own memory.
template <class Reduce>
void run_reduction(const Target& target, const RawArray& result, const Reduce& reduce) {
  const Staged staged(target.on, result, result.shape, target.on.is_gpu() && result.kind != MemoryKind::device);
  reduce(staged.array().data);
  staged.store();
}

void check_lengths(const Call& call, const RawArray& x, const RawArray& y) {
  if (length(x) != length(y)) reject(call, Operand{"x", x}, " and ", Operand{"y", y}, " must be equally long");
}

std::string describe(Op op, const Operand& matrix) {
  return concatenate(op == Op::none        ? ""
                     : op == Op::transpose ? "the transpose of "
                                           : "the conjugate transpose of ",
                     matrix);
}

// cuBLAS has no axpby and OpenBLAS's uses one thread, so the libraries get only the case that is axpy.
void run(const Target& target, const AxpbyCall& call) {
  const bool is_axpy = call.beta == 1.0 && call.alpha != 0.0 && call.x.data != call.y.data;
  if (const BlasLibrary* blas = is_axpy ? blas_for(target, {&call.x, &call.y}) : nullptr)
    blas->axpy(target, call.element, length(call.x), call.alpha, blas_vector(call.x), blas_vector(call.y));
  else portable_axpby(target.on, call);
}

void run(const Target& target, const DotCall& call) {
  run_reduction(target, call.result, [&](void* result) {
    if (const BlasLibrary* blas = blas_for(target, {&call.x, &call.y}))
      blas->dot(target, call.element, call.conjugates, length(call.x), blas_vector(call.x), blas_vector(call.y),
                result);
    else portable_dot(target.on, call, result);
  });
}

void run(const Target& target, const NormCall& call) {
  run_reduction(target, call.result, [&](void* result) {
    if (const BlasLibrary* blas = blas_for(target, {&call.x}))
      blas->nrm2(target, call.element, length(call.x), blas_vector(call.x), result);
    else portable_nrm2(target.on, call, result);
  });
}

// Packing would read the matrix once more than the portable kernel does.
void run(const Target& target, const GemvCall& call) {
  const Matrix a = apply(call.op, call.a, call.element);
  const BlasLibrary* const blas = call.alpha != 0.0 ? blas_for(target, {&call.x, &call.y}) : nullptr;
  std::optional<BlasMatrix> stored;
  if (blas != nullptr && (!a.is_conjugated || blas->conjugates_alone)) stored = stored_as(*blas, a, false);
  if (blas != nullptr && !stored) stored = stored_as(*blas, a, true);
  if (!stored) return portable_gemv(target.on, call, call.alpha, a, call.x, call.beta, call.y);
  const Matrix as_stored = stored->is_transposed ? transposed(a) : a;
  blas->gemv(target, call.element, as_stored.rows(), as_stored.columns(), call.alpha, *stored, blas_vector(call.x),
             call.beta, blas_vector(call.y));
}

void run(const Target& target, const GemmCall& call) {
  Matrix a = apply(call.op_a, call.a, call.element), b = apply(call.op_b, call.b, call.element), c{call.c, false};
  if (c.shape.size() == 0) return;
  // Libraries and kernels alike want C by columns, and the transpose of A B is B' A'.
  if (c.columns() > 1 && (c.rows() == 1 ? c.shape.stride[1] == 1 : c.shape.stride[1] < c.shape.stride[0])) {
    a = transposed(std::exchange(b, transposed(a)));
    c = transposed(c);
  }

  const std::size_t m = c.rows(), n = c.columns(), k = a.columns();
  const BlasLibrary* const blas = blas_of(target);
  if (blas == nullptr || k == 0 || call.alpha == 0.0 || std::max({m, n, k}) > blas->largest)
    return portable_gemm(target.on, call, call.alpha, a, b, call.beta, c);

  const GemmOperand left(target.on, *blas, a, false), right(target.on, *blas, b, false);
  const GemmOperand product(target.on, *blas, c, true);
  left.load();
  right.load();
  if (call.beta != 0.0) product.load();
  blas->gemm(target, call.element, m, n, k, call.alpha, left.stored(), right.stored(), call.beta, product.stored());
  product.store();
}

// A result that the instance cannot reach is waited for, which a captured call may not do.
template <class AnyCall>
void order_blas(Internal& instance, const AnyCall& call, const RawArray* result = nullptr) {
  const Target now(instance);
  if (const BlasLibrary* blas = blas_of(now)) blas->open(instance);
  const bool waits = result != nullptr && instance.is_gpu() && !gpu_reaches(result->kind);
  order_call(
      now, call.label, [call](const Target& target) { run(target, call); },
      result != nullptr ? Activity::parallel_reduce : Activity::parallel_for,
      waits ? Replay::dispatched : Replay::captured);
}

}  // namespace

void submit(Internal& instance, const AxpbyCall& call) {
  check_lengths(call, call.x, call.y);
  check_memory(call, {"y", call.y}, {{"x", call.x}}, true);
  order_blas(instance, call);
}

void submit(Internal& instance, const DotCall& call) {
  check_lengths(call, call.x, call.y);
  check_memory(call, {"the result", call.result}, {{"x", call.x}, {"y", call.y}});
  order_blas(instance, call, &call.result);
}

void submit(Internal& instance, const NormCall& call) {
  check_memory(call, {"the result", call.result}, {{"x", call.x}});
  order_blas(instance, call, &call.result);
}

void submit(Internal& instance, const GemvCall& call) {
  const Operand a{"A", call.a}, x{"x", call.x}, y{"y", call.y};
  const Matrix matrix = apply(call.op, call.a, call.element);
  if (matrix.columns() != length(call.x))
    reject(call, describe(call.op, a), " has ", matrix.columns(), " columns, but ", x, " has ", length(call.x),
           " elements");
  if (matrix.rows() != length(call.y))
    reject(call, describe(call.op, a), " has ", matrix.rows(), " rows, but ", y, " has ", length(call.y), " elements");
  check_memory(call, y, {a, x});
  order_blas(instance, call);
}

void submit(Internal& instance, const GemmCall& call) {
  const Operand a{"A", call.a}, b{"B", call.b}, c{"C", call.c};
  const Matrix left = apply(call.op_a, call.a, call.element), right = apply(call.op_b, call.b, call.element);
  if (left.columns() != right.rows())
    reject(call, describe(call.op_a, a), " has ", left.columns(), " columns, but ", describe(call.op_b, b), " has ",
           right.rows(), " rows");
  if (left.rows() != call.c.shape.extent[0] || right.columns() != call.c.shape.extent[1])
    reject(call, "the product of ", describe(call.op_a, a), " and ", describe(call.op_b, b), " is ", left.rows(),
           " by ", right.columns(), ", which does not fit ", c);
  check_memory(call, c, {a, b});
  order_blas(instance, call);
}

}  // namespace weft::impl::linalg
