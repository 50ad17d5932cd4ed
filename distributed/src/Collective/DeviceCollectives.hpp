// A library that makes collectives on device memory in a stream, so that the host need not wait.
#pragma once

#include <memory>
#include <span>
#include <weft/Distributed/Collective/Transfer.hpp>
#include <weft/Distributed/Job/Mpi.hpp>

namespace weft::impl::dist {

class DeviceCollectives {
 public:
  virtual ~DeviceCollectives() = default;

  virtual bool takes(const Internal& instance, const Call& call) const = 0;
  // Collective over the team, the first time. The world is ready from the start.
  virtual void prepare(const Members& team, const Communicator& members) = 0;
  virtual void forget(const Members& team) = 0;
  // Starts them together, after the instance's earlier work and beside its later work. All arrays are on the device.
  virtual std::unique_ptr<Flight> start(Internal& instance, std::span<const Transfer> transfers) = 0;
};

// Collective. Null if two PEs share a device, which NCCL does not allow. Only a build with NCCL defines this.
std::unique_ptr<DeviceCollectives> open_nccl(const Communicator& world);

}  // namespace weft::impl::dist
