#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Runtime/Extensions/Collectives.hpp>
#include <weft/Runtime/Extensions/Operands.hpp>

namespace weft::impl {
namespace {

using runtime::Extensions;
using Ranks = std::span<const runtime::Rank>;

// What a collective reads and writes on each rank.
struct CollectiveShape {
  const char* call;
  std::size_t element_bytes;
  std::size_t count;             // of the elements in a part
  std::size_t source_parts = 1;  // one, or one for each rank
  std::size_t result_parts = 1;
  std::optional<std::size_t> only_source = {};
};

struct RankMemory {
  BufferPart source, result;
  bool is_in_place;
};

PluginDriver& plugin_of_ranks(Ranks ranks, bool Extensions::* extension, const char* call) {
  if (ranks.empty()) fail(call, " needs at least one rank");
  return plugin_with(ranks[0].stream.device().platform(), extension, call);
}

// `who` names the stream's party in messages.
WeftStream* party_stream(const PluginDriver& driver, const runtime::Stream& stream, const std::string& who) {
  if (&stream.impl_open_stream().driver() != &driver)
    fail(who, " is on ", stream.device().name(), ", but the first stream is on ", driver.name());
  refuse_if_recording(stream.impl_internal(), who);
  return plugin_stream(stream.impl_internal());
}

// In place, a side that has one part lies at the rank's own part of the other.
RankMemory memory_of_rank(const runtime::Rank& rank, std::size_t number, const CollectiveShape& shape) {
  const auto parts = [&](const runtime::Buffer& buffer, std::size_t many) {
    return BufferPart{buffer, shape.element_bytes, size_product(shape.count, many, shape.call)};
  };
  RankMemory memory{parts(rank.from, shape.source_parts), parts(rank.to, shape.result_parts), false};
  const bool gathers = shape.result_parts > shape.source_parts;
  const BufferPart& whole = gathers ? memory.result : memory.source;
  BufferPart& own = gathers ? memory.source : memory.result;
  std::size_t offset = 0;
  if (shape.source_parts != shape.result_parts) {
    const std::size_t whole_bytes = size_product(whole.length, shape.element_bytes, shape.call);
    const std::size_t part_bytes = shape.count * shape.element_bytes;
    offset = number * part_bytes;
    if (rank.from.data() == rank.to.data() && rank.from.bytes() == rank.to.bytes()) {
      whole.buffer.impl_require_readable(whole_bytes, concatenate("rank ", number, "'s ", shape.call, " in place"));
      own.buffer = own.buffer.slice(offset, part_bytes);
    }
  }
  memory.is_in_place = own.start(0) == whole.start(0) + offset;
  return memory;
}

// Each result is written. It may be in place, but may share nothing with any other Buffer.
std::vector<WeftRank> plugin_ranks(PluginDriver& driver, Ranks ranks, const CollectiveShape& shape) {
  const char* const call = shape.call;
  const auto is_source = [&](std::size_t rank) { return shape.only_source.value_or(rank) == rank; };
  std::vector<RankMemory> memory;
  std::vector<WeftRank> located;
  memory.reserve(ranks.size());
  located.reserve(ranks.size());
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const runtime::Stream& stream = ranks[i].stream;
    const std::string of_rank = concatenate("rank ", i, "'s ", call);
    WeftStream* const handle = party_stream(driver, stream, of_rank);
    const RankMemory& own = memory.emplace_back(memory_of_rank(ranks[i], i, shape));
    located.push_back({handle,
                       is_source(i) ? own.source.locate(driver, stream, of_rank + " source", false) : WeftAddress{},
                       own.result.locate(driver, stream, of_rank + " result", true)});
  }
  for (std::size_t i = 0; i < ranks.size(); ++i)
    for (std::size_t j = 0; j < ranks.size(); ++j) {
      const BufferPart& result = memory[i].result;
      const bool is_in_place = i == j && memory[i].is_in_place;
      if (i < j && ranks[i].stream == ranks[j].stream) fail("ranks ", i, " and ", j, " of ", call, " share a stream");
      if ((i != j && result.overlaps(memory[j].result)) ||
          (is_source(j) && !is_in_place && result.overlaps(memory[j].source)))
        fail("rank ", i, "'s ", call, " result overlaps a Buffer of rank ", j);
    }
  return located;
}

std::int32_t plugin_operation(runtime::Combine combine) {
  switch (combine) {
    case runtime::Combine::sum: return WEFT_REDUCE_SUM;
    case runtime::Combine::product: return WEFT_REDUCE_PRODUCT;
    case runtime::Combine::min: return WEFT_REDUCE_MIN;
    case runtime::Combine::max: return WEFT_REDUCE_MAX;
  }
  fail("there is no Combine numbered ", static_cast<int>(combine));
}

}  // namespace

void plugin_all_reduce(Ranks ranks, PluginElement element, std::size_t count, runtime::Combine combine) {
  const char* const call = "all_reduce";
  PluginDriver& driver = plugin_of_ranks(ranks, &Extensions::all_reduce, call);
  const std::vector<WeftRank> located = plugin_ranks(driver, ranks, {call, element.bytes, count});
  if (count == 0) return;
  driver.check(driver.table().collectives->all_reduce(located.data(), located.size(), plugin_type(element), count,
                                                      plugin_operation(combine)),
               "run all_reduce");
}

void plugin_reduce_scatter(Ranks ranks, PluginElement element, std::size_t count, runtime::Combine combine) {
  const char* const call = "reduce_scatter";
  PluginDriver& driver = plugin_of_ranks(ranks, &Extensions::reduce_scatter, call);
  const std::vector<WeftRank> located = plugin_ranks(
      driver, ranks, {.call = call, .element_bytes = element.bytes, .count = count, .source_parts = ranks.size()});
  if (count == 0) return;
  driver.check(driver.table().collectives->reduce_scatter(located.data(), located.size(), plugin_type(element), count,
                                                          plugin_operation(combine)),
               "run reduce_scatter");
}

void plugin_broadcast(Ranks ranks, std::size_t root, std::size_t bytes) {
  const char* const call = "broadcast";
  PluginDriver& driver = plugin_of_ranks(ranks, &Extensions::broadcast, call);
  if (root >= ranks.size()) fail("the root of a broadcast is ", root, ", but the last rank is ", ranks.size() - 1);
  const std::vector<WeftRank> located =
      plugin_ranks(driver, ranks, {.call = call, .element_bytes = 1, .count = bytes, .only_source = root});
  if (bytes == 0) return;
  driver.check(driver.table().collectives->broadcast(located.data(), located.size(), root, bytes), "run broadcast");
}

void plugin_all_gather(Ranks ranks, std::size_t bytes) {
  const char* const call = "all_gather";
  PluginDriver& driver = plugin_of_ranks(ranks, &Extensions::all_gather, call);
  const std::vector<WeftRank> located =
      plugin_ranks(driver, ranks, {.call = call, .element_bytes = 1, .count = bytes, .result_parts = ranks.size()});
  if (bytes == 0) return;
  driver.check(driver.table().collectives->all_gather(located.data(), located.size(), bytes), "run all_gather");
}

void plugin_send_receive(std::span<const runtime::Transfer> transfers) {
  if (transfers.empty()) fail("send_receive needs at least one transfer");
  PluginDriver& driver =
      plugin_with(transfers[0].sender.device().platform(), &Extensions::send_receive, "send_receive");
  std::vector<BufferPart> sources, results;
  std::vector<WeftTransfer> located;
  for (const auto& [sender, from, receiver, to, bytes] : transfers) {
    const std::string send = concatenate("transfer ", sources.size(), "'s send");
    const std::string receive = concatenate("transfer ", sources.size(), "'s receive");
    sources.push_back({from, 1, bytes});
    results.push_back({to, 1, bytes});
    const WeftTransfer transfer{party_stream(driver, sender, send), sources.back().locate(driver, sender, send, false),
                                party_stream(driver, receiver, receive),
                                results.back().locate(driver, receiver, receive, true), bytes};
    if (bytes > 0) located.push_back(transfer);
  }
  for (std::size_t i = 0; i < results.size(); ++i)
    for (std::size_t j = 0; j < results.size(); ++j)
      if (results[i].overlaps(sources[j]) || (i != j && results[i].overlaps(results[j])))
        fail("transfer ", i, "'s receive overlaps a Buffer of transfer ", j);
  if (located.empty()) return;
  driver.check(driver.table().collectives->send_receive(located.data(), located.size()), "run send_receive");
}

}  // namespace weft::impl
