#pragma once

#include <memory>
#include <span>
#include <vector>
#include <weft/Device/StreamInternal.hpp>
#include <weft/Device/VendorGraph.hpp>
#include <weft/Graph/GraphRecord.hpp>

namespace weft::impl {

// The nodes [first, end) of a graph on a GPU, as one graph of the vendor's.
//
// They are captured from a few instances, the lanes. A node goes on the lane that a predecessor ended if there is one,
// and waits for events of the others. Nodes of one lane are ordered, so they share its workspace as any kernels do.
class GraphPart final : public DeviceObject {
 public:
  GraphPart(StreamInternal& home, std::size_t first, std::size_t end)
      : DeviceObject(home.device(), "a graph"), home_(home), first_(first), end_(end) {}
  ~GraphPart() { close(); }

  std::size_t first() const { return first_; }
  std::size_t end() const { return end_; }

  void mark_outdated() { is_outdated_ = true; }
  // The program is to have the vendor's graph, and the older calls for its edges refuse those of overlapping kernels.
  void hand_out();
  // If this throws, the part is still outdated.
  void capture_if_outdated(std::span<const GraphNode> nodes);
  void launch(StreamInternal& instance);
  // Null on Sim and on a plug-in's device, and if the nodes queue no work.
  VendorGraph* vendor_graph() const { return dynamic_cast<VendorGraph*>(captured_.get()); }

 private:
  class Capture;

  void release() noexcept override;
  StreamInternal& lane(std::size_t number);

  StreamInternal& home_;
  std::size_t first_, end_;
  bool is_outdated_ = true;
  bool is_handed_out_ = false;
  std::vector<SharedHandle> lanes_;
  Holdings holdings_;
  std::unique_ptr<CapturedGraph> captured_;
};

}  // namespace weft::impl
