// Why a kernel, a copy or a fence is slow, and what to change.
#pragma once

#include <string>
#include <vector>

namespace weft::impl {

// Its texts hold labels as they came.
struct Advice {
  std::string subject;  // such as: the kernel "sum"
  std::string problem;
  std::string view;  // empty if none is known
  std::string evidence, change;
  double cost = 0;  // in nanoseconds, measured or modelled
};

// What Sim saw in the accesses. It is defined there.
std::vector<Advice> simulated_advice();

struct RankedAdvice {
  explicit RankedAdvice(const std::vector<Advice>& advice);

  // For a terminal.
  std::string text() const;

  // The worst first. One subject's stay in the order in which they came.
  std::vector<std::vector<Advice>> by_subject;
  std::size_t subjects_left_out = 0;
};

}  // namespace weft::impl
