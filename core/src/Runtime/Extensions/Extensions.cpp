#include <weft/Runtime/Extensions/Extensions.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>
#include <weft/Runtime/Registry.hpp>

namespace weft::runtime {

Extensions extensions_of(const Platform& platform) {
  const auto* const driver = dynamic_cast<const impl::PluginDriver*>(&platform.impl_record().driver());
  if (driver == nullptr) return {};
  const WeftPlugin& table = driver->table();
  const auto has = [](const auto* calls, auto member) { return calls != nullptr && calls->*member != nullptr; };
  return {.axpby = has(table.blas, &WeftBlasTable::axpby),
          .gemm = has(table.blas, &WeftBlasTable::gemm),
          .all_reduce = has(table.collectives, &WeftCollectiveTable::all_reduce),
          .broadcast = has(table.collectives, &WeftCollectiveTable::broadcast),
          .tracing = table.tracing != nullptr,
          .all_gather = has(table.collectives, &WeftCollectiveTable::all_gather),
          .reduce_scatter = has(table.collectives, &WeftCollectiveTable::reduce_scatter),
          .send_receive = has(table.collectives, &WeftCollectiveTable::send_receive),
          .fft = table.fft != nullptr,
          .graphs = table.graphs != nullptr,
          .trace_collection = table.trace_collection != nullptr};
}

}  // namespace weft::runtime
