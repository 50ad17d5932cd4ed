#include <weft/Base/Message.hpp>
#include <weft/Graph/GraphRecord.hpp>

namespace weft::impl {

void require_same_device(const Internal& of_graph, int device) {
  if (device != of_graph.device_number())
    fail("a graph of device ", of_graph.device_number(), " cannot capture work of device ", device);
}

void throw_node_has_no_graph() {
  fail("a default-constructed GraphNodeRef belongs to no graph; start from root_node()");
}

void throw_nodes_of_different_graphs() { fail("when_all was given nodes of different graphs"); }

}  // namespace weft::impl
