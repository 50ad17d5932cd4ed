// Which blocks are twins. A block has at most one: the latest.
#pragma once

#include <memory>
#include <weft/Sim/Checker/Twins.hpp>

namespace weft::impl::sim {

// Null if it has none.
std::shared_ptr<Twins> twins_of_block(Address block);

// For an access to memory that is in no region.
void check_host_twin(const Access& access);
// Before one of the driver's copies, or with a null `from` a fill.
void note_transfer_of_twins(WorkNumber work, Address to, Address from, std::size_t bytes);

}  // namespace weft::impl::sim
