#include "ArrayModel.hpp"

namespace weft::test {

std::int64_t ArrayModel::size() const {
  std::int64_t product = 1;
  for (const std::int64_t extent : extents) product *= extent;
  return product;
}

std::int64_t ArrayModel::span() const {
  std::int64_t last = 0;
  for (int d = 0; d < rank(); ++d) last += (extents[d] - 1) * strides[d];
  return size() == 0 ? 0 : last + 1;
}

std::array<std::int64_t, 8> ArrayModel::indices(std::int64_t position) const {
  std::array<std::int64_t, 8> at{};
  for (int d = rank() - 1; d >= 0; position /= extents[d--]) at[d] = position % extents[d];
  return at;
}

Numbers ArrayModel::offsets() const {
  Numbers all{origin};
  for (int d = 0; d < rank(); ++d) {
    Numbers longer;
    for (const std::int64_t offset : all)
      for (std::int64_t i = 0; i < extents[d]; ++i) longer.push_back(offset + i * strides[d]);
    all = std::move(longer);
  }
  return all;
}

ArrayModel ArrayModel::sliced(const std::vector<Cut>& cuts) const {
  ArrayModel part{{}, {}, origin};
  for (int d = 0; d < rank(); ++d) {
    part.origin += cuts[d].first * strides[d];
    if (cuts[d].drops_dimension) continue;
    part.extents.push_back(cuts[d].last - cuts[d].first);
    part.strides.push_back(strides[d]);
  }
  return part;
}

ArrayModel any_array(Case& c, const Numbers& extents, Order order, bool allows_gaps) {
  ArrayModel model{extents, extents};
  const int rank = model.rank();
  const Numbers shuffled = c.permutation(rank);
  const bool has_gaps = allows_gaps && c.one_in(2);
  std::int64_t next = 1;
  for (int k = 0; k < rank; ++k) {
    const std::int64_t d = order == Order::left ? k : order == Order::right ? rank - 1 - k : shuffled[k];
    const bool may_pad = order == Order::any ? c.one_in(rank) : k == 1;
    if (has_gaps && may_pad) next += c.between(1, 3);
    model.strides[d] = next;
    next *= extents[d];
  }
  c.note("extents", model.extents);
  c.note("strides", model.strides);
  return model;
}

}  // namespace weft::test
