// Multi-dimensional loops on the host. The innermost is a plain loop over a row, which vectorises as a range's does.
#pragma once

#include <cstdint>
#include <utility>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Host/Kernels/HostFor.hpp>
#include <weft/Host/Kernels/HostReduce.hpp>

namespace weft::impl {

// Threads share out units: tiles if the policy gave any side of one, else points, so that a thin box splits evenly too.
template <class AnyBox>
class BoxWalk {
  static constexpr int rank = AnyBox::rank;
  using Index = typename AnyBox::Index;

 public:
  // Unless it `keeps_order`, a box with large planes is walked in bands of rows, each through all the planes. A
  // stencil then finds the neighbouring planes in the cache.
  BoxWalk(const AnyBox& box, [[maybe_unused]] bool keeps_order) : box_(box) {
    for (int k = 0; k < rank; ++k) is_tiled_ = is_tiled_ || box.tile[k] > 0;
    for (int k = 0; k < rank; ++k)
      if (box.tile[k] == 0) box_.tile[k] = k == 0 ? greater<std::uint64_t>(1, box.count[0]) : 1;
    if constexpr (rank >= 3) {
      const std::uint64_t least_rows = greater(least_band_rows, points_in_a_band() / box_.tile[0]);
      if (!keeps_order && box.count[1] >= 2 * least_rows) bands_ = box.count[1] / least_rows;
    }
  }

  std::uint64_t units() const {
    std::uint64_t product = 1;
    for (int k = 0; k < rank; ++k) product *= is_tiled_ ? tiles_along(k) : box_.count[k];
    return product;
  }

  // Calls `row(point, begin, end)` for each row of the units [first, last): `point` has all but the fastest index.
  template <class Row>
  [[gnu::always_inline]] void for_each_row(std::uint64_t first, std::uint64_t last, const Row& row) const {
    for (std::uint64_t k = 0, pieces = is_tiled_ ? last - first : bands_; k < pieces; ++k) {
      Piece piece = is_tiled_ ? tile(first + k) : run_of_points(first, last, k);
      while (piece.points > 0) {
        const Index begin = piece.at[0];
        const std::uint64_t length = lesser(piece.points, distance(begin, piece.end[0]));
        const Index end = advanced(begin, length);
        if constexpr (rank == 1) {
          row(piece.at, begin, end);
          break;
        } else {
          // Equal rows are a loop of their own, so that the compiler steps their addresses and sizes them once.
          std::uint64_t rows = begin == piece.begin[0] ? distance(piece.at[1], piece.end[1]) : 1;
          if (rows * length > piece.points) rows = piece.points / length;
          // With a copy of the point, and no empty row, the compiler takes the tests of their length out of the loop.
          Index at[rank];
          for (int d = 0; d < rank; ++d) at[d] = piece.at[d];
          piece.at[1] = advanced(at[1], rows);
          if (begin >= end) __builtin_unreachable();
          for (const Index last_row = piece.at[1]; at[1] < last_row; ++at[1]) row(at, begin, end);
          piece.points -= rows * length;
          piece.at[0] = piece.begin[0];
          --piece.at[1];
          next_row(piece, std::make_integer_sequence<int, rank - 1>());
        }
      }
    }
  }

 private:
  // So many points of the box [begin, end), starting from `at`.
  struct Piece {
    Index begin[rank], end[rank], at[rank];
    std::uint64_t points;
  };

  static std::uint64_t distance(Index from, Index to) {
    return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  }
  static Index advanced(Index from, std::uint64_t steps) {
    return static_cast<Index>(static_cast<std::uint64_t>(from) + steps);
  }

  std::uint64_t tiles_along(int k) const { return divide_up(box_.count[k], box_.tile[k]); }

  // Those of the points [first, last) that lie in the band.
  Piece run_of_points(std::uint64_t first, std::uint64_t last, [[maybe_unused]] std::uint64_t band) const {
    AnyBox box = box_;
    if constexpr (rank >= 3) {
      if (bands_ > 1) {
        const std::uint64_t rows = box.count[1] / bands_, longer = box.count[1] % bands_;
        const std::uint64_t first_row = band * rows + lesser(band, longer), plane = box.count[0] * box.count[1];
        box.begin[1] += first_row;
        box.count[1] = rows + (band < longer ? 1 : 0);
        const std::uint64_t skipped = first_row * box.count[0], slab = box.count[0] * box.count[1];
        const auto within_band = [&](std::uint64_t point) {
          return point / plane * slab + lesser(slab, greater(point % plane, skipped) - skipped);
        };
        first = within_band(first);
        last = within_band(last);
      }
    }
    Piece piece{{}, {}, {}, last - first};
    for (int k = 0; k < rank; first /= box.count[k++]) {
      piece.begin[k] = static_cast<Index>(box.begin[k]);
      piece.end[k] = static_cast<Index>(box.begin[k] + box.count[k]);
      piece.at[k] = static_cast<Index>(box.begin[k] + first % box.count[k]);
    }
    return piece;
  }

  Piece tile(std::uint64_t number) const {
    Piece piece{{}, {}, {}, 1};
    for (int step = 0; step < rank; ++step) {
      const int k = AnyBox::reverses_tiles ? rank - 1 - step : step;
      const std::uint64_t offset = number % tiles_along(k) * box_.tile[k];
      const std::uint64_t side = lesser(box_.tile[k], box_.count[k] - offset);
      number /= tiles_along(k);
      piece.at[k] = piece.begin[k] = static_cast<Index>(box_.begin[k] + offset);
      piece.end[k] = static_cast<Index>(box_.begin[k] + offset + side);
      piece.points *= side;
    }
    return piece;
  }

  template <int... K>
  [[gnu::always_inline]] static void next_row([[maybe_unused]] Piece& piece, std::integer_sequence<int, K...>) {
    static_cast<void>((wraps(piece, K + 1) && ...));
  }

  // Steps dimension `k`, and returns whether it came round to its beginning.
  [[gnu::always_inline]] static bool wraps(Piece& piece, int k) {
    if (++piece.at[k] < piece.end[k]) return false;
    piece.at[k] = piece.begin[k];
    return true;
  }

  // Few rows are then read by two bands.
  static constexpr std::uint64_t least_band_rows = 16;

  AnyBox box_;
  std::uint64_t bands_ = 1;
  bool is_tiled_ = false;
};

// The body's `D`th index, at `i` along a row.
template <class AnyBox, std::size_t D, class Index>
[[gnu::always_inline]] inline Index index_in_row(const Index* point, Index i) {
  return AnyBox::speed_of(D) == 0 ? i : point[AnyBox::speed_of(D)];
}

template <class AnyBox, class Functor, class = std::make_index_sequence<AnyBox::rank>>
struct BoxForJob;

template <class AnyBox, class Functor, std::size_t... D>
struct BoxForJob<AnyBox, Functor, std::index_sequence<D...>> : HostJob {
  using Index = typename AnyBox::Index;

  const Functor functor;
  const BoxWalk<AnyBox> walk;

  BoxForJob(const Partition& cut, const BoxWalk<AnyBox>& rows, const Functor& original)
      : HostJob(run, cut), functor(borrow(original)), walk(rows) {}

  static void run(HostJob& base, std::uint64_t /*part*/, std::uint64_t first, std::uint64_t last) {
    const auto& job = static_cast<BoxForJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    job.walk.for_each_row(first, last, [&](const Index* point, Index begin, Index end) __attribute__((always_inline)) {
      WEFT_IMPL_KEEP_REMAINDER
      for (Index i = begin; i < end; ++i)
        call_on_host<typename AnyBox::Tag>(body, index_in_row<AnyBox, D>(point, i)...);
    });
  }
};

template <class AnyBox, class Functor, class Reduction, class = std::make_index_sequence<AnyBox::rank>>
struct BoxReduceJob;

template <class AnyBox, class Functor, class Reduction, std::size_t... D>
struct BoxReduceJob<AnyBox, Functor, Reduction, std::index_sequence<D...>> : ReduceJob<Functor, Reduction> {
  using Index = typename AnyBox::Index;

  const BoxWalk<AnyBox> walk;

  BoxReduceJob(const Partition& cut, const PartialPlaces<typename Reduction::value_type>& places,
               const BoxWalk<AnyBox>& rows, const Functor& original, const Reduction& how)
      : ReduceJob<Functor, Reduction>(run, cut, places, original, how), walk(rows) {}

  static void run(HostJob& base, std::uint64_t part, std::uint64_t first, std::uint64_t last) {
    const auto& job = static_cast<BoxReduceJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    with_accumulator(body, job.reduction, job.partials[part], [&](const auto& add_span) __attribute__((always_inline)) {
      job.walk.for_each_row(first, last,
                            [&](const Index* point, Index begin, Index end) __attribute__((always_inline)) {
                              add_span(begin, end, [&](Index i, auto* value) __attribute__((always_inline)) {
                                accumulate_on_host<typename AnyBox::Tag, Reduction>(
                                    body, value, typename Reduction::arguments(), index_in_row<AnyBox, D>(point, i)...);
                              });
                            });
    });
  }
};

template <class Traits, int Rank, bool IsLeft, bool Reverses, class Functor>
void host_for(Internal& instance, const Box<Traits, Rank, IsLeft, Reverses>& box, const Functor& functor) {
  using AnyBox = Box<Traits, Rank, IsLeft, Reverses>;
  HostDispatch dispatch(instance);
  const BoxWalk<AnyBox> walk(box, false);
  BoxForJob<AnyBox, Functor> job(dispatch.split(0, walk.units(), 0, AnyBox::is_dynamic, false), walk, functor);
  dispatch.run_constant(job);
}

template <class Traits, int Rank, bool IsLeft, bool Reverses, class Functor, class Reduction>
void host_reduce(Internal& instance, const Box<Traits, Rank, IsLeft, Reverses>& box, const Functor& functor,
                 const Reduction& reduction) {
  using AnyBox = Box<Traits, Rank, IsLeft, Reverses>;
  HostDispatch dispatch(instance);
  const BoxWalk<AnyBox> walk(box, true);
  const Partition cut = dispatch.split(0, walk.units(), 0, AnyBox::is_dynamic, true);
  const HostPartials<typename Reduction::value_type> partials(dispatch, cut.parts, reduction.count());
  BoxReduceJob<AnyBox, Functor, Reduction> job(cut, partials, walk, functor, reduction);
  dispatch.run_constant(job);
  partials.finish(job.functor, reduction);
}

}  // namespace weft::impl
