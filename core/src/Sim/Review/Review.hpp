// Reviews a program's kernels and transfers for what would be slow on a GPU. Its results are `simulated_advice`.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Review/LaunchReview.hpp>

namespace weft::impl::sim {

// Set before any work runs.
extern bool is_reviewing;

// For the thread that launches. Null if this launch is not one of the few that are looked at.
std::unique_ptr<LaunchReview> begin_review(std::string_view kernel, const LaunchWatch& launch, const LaunchShape& shape,
                                           int lanes);
// For that thread too, as it queues a copy or a fill.
void note_queued_transfer(const void* to);
// The next two are for the scheduler's thread.
void end_review(LaunchReview& review);
// Before the copy is made.
void review_copy(const void* to, const void* from, std::size_t bytes);

}  // namespace weft::impl::sim
