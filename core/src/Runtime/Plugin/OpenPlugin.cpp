// Loads a plug-in and checks its table, so that nothing later has to.
#include <dlfcn.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <weft/Base/Message.hpp>
#include <weft/Device/Modules/SharedLibrary.hpp>
#include <weft/Runtime/Plugin/OpenPlugin.hpp>

namespace weft::impl {
namespace {

// Only whole members are taken, and those that a table has gained are pointers.
template <class Table>
Table padded_with_nulls(const Table& table) {
  Table padded{};
  std::memcpy(&padded, &table, std::min(table.size - table.size % sizeof(void*), sizeof padded));
  return padded;
}

// `least` is the size that the table first had. One that has grown since is padded by PluginTables.
template <class Table>
void require_whole_table(const Table* table, const char* name, const std::string& what,
                         std::size_t least = sizeof(Table)) {
  if (table != nullptr && table->size < least)
    fail(what, " gives the size of its ", name, " as ", table->size, " bytes, but version ", WEFT_PLUGIN_VERSION,
         " has at least ", least);
}

// The names of the required functions that are null, with commas between.
std::string missing_plugin_functions(const WeftPlugin& table) {
  std::string missing;
#define WEFT_IMPL_REQUIRE(member) missing += table.member != nullptr ? "" : ", " #member
  WEFT_IMPL_REQUIRE(last_error);
  WEFT_IMPL_REQUIRE(device_count);
  WEFT_IMPL_REQUIRE(describe);
  WEFT_IMPL_REQUIRE(memory_use);
  WEFT_IMPL_REQUIRE(create_stream);
  WEFT_IMPL_REQUIRE(destroy_stream);
  WEFT_IMPL_REQUIRE(query_stream);
  WEFT_IMPL_REQUIRE(wait_for_stream);
  WEFT_IMPL_REQUIRE(record_event);
  WEFT_IMPL_REQUIRE(release_event);
  WEFT_IMPL_REQUIRE(query_event);
  WEFT_IMPL_REQUIRE(wait_for_event);
  WEFT_IMPL_REQUIRE(order_after);
  WEFT_IMPL_REQUIRE(nanoseconds_between);
  WEFT_IMPL_REQUIRE(allocate);
  WEFT_IMPL_REQUIRE(deallocate);
  WEFT_IMPL_REQUIRE(copy);
  WEFT_IMPL_REQUIRE(fill);
  WEFT_IMPL_REQUIRE(call_back);
  if (table.register_memory != nullptr) WEFT_IMPL_REQUIRE(unregister_memory);
  if (table.unregister_memory != nullptr) WEFT_IMPL_REQUIRE(register_memory);
  if (table.can_access_peer != nullptr) WEFT_IMPL_REQUIRE(enable_peer_access);
  if (table.enable_peer_access != nullptr) WEFT_IMPL_REQUIRE(can_access_peer);
  if (table.modules != nullptr) {
    WEFT_IMPL_REQUIRE(modules->load);
    WEFT_IMPL_REQUIRE(modules->unload);
    WEFT_IMPL_REQUIRE(modules->find_kernel);
    WEFT_IMPL_REQUIRE(modules->release_kernel);
    WEFT_IMPL_REQUIRE(modules->launch);
  }
  if (table.tracing != nullptr) {
    WEFT_IMPL_REQUIRE(tracing->push_range);
    WEFT_IMPL_REQUIRE(tracing->pop_range);
  }
  if (table.graphs != nullptr) {
    WEFT_IMPL_REQUIRE(graphs->begin_capture);
    WEFT_IMPL_REQUIRE(graphs->end_capture);
    WEFT_IMPL_REQUIRE(graphs->launch);
    WEFT_IMPL_REQUIRE(graphs->destroy);
  }
  if (table.fft != nullptr) {
    WEFT_IMPL_REQUIRE(fft->create_plan);
    WEFT_IMPL_REQUIRE(fft->destroy_plan);
    WEFT_IMPL_REQUIRE(fft->execute);
  }
  if (table.trace_collection != nullptr) {
    WEFT_IMPL_REQUIRE(trace_collection->start);
    WEFT_IMPL_REQUIRE(trace_collection->stop);
    WEFT_IMPL_REQUIRE(trace_collection->collect);
  }
#undef WEFT_IMPL_REQUIRE
  return missing.erase(0, 2);
}

std::unique_ptr<const PluginTables> checked_plugin_tables(void* library, const std::string& what) {
  const auto entry = reinterpret_cast<decltype(&weft_plugin)>(dlsym(library, "weft_plugin"));
  if (entry == nullptr) fail(what, " is a library that does not define the function weft_plugin");
  const WeftPlugin* const table = entry(WEFT_PLUGIN_VERSION);
  if (table == nullptr) fail(what, " has no table for version ", WEFT_PLUGIN_VERSION, " of the plug-in interface");
  if (table->version != WEFT_PLUGIN_VERSION)
    fail(what, " was built for version ", table->version, " of the plug-in interface, but this Weft has version ",
         WEFT_PLUGIN_VERSION);
  require_whole_table(table, "WeftPlugin", what, offsetof(WeftPlugin, create_stream_with_flags));
  require_whole_table(table->modules, "WeftModuleTable", what);
  require_whole_table(table->blas, "WeftBlasTable", what);
  require_whole_table(table->collectives, "WeftCollectiveTable", what, offsetof(WeftCollectiveTable, all_gather));
  require_whole_table(table->tracing, "WeftTracingTable", what);
  auto tables = std::make_unique<const PluginTables>(*table);
  const WeftPlugin& whole = tables->whole();
  require_whole_table(whole.graphs, "WeftGraphTable", what);
  require_whole_table(whole.fft, "WeftFftTable", what);
  require_whole_table(whole.trace_collection, "WeftTraceCollectionTable", what);
  if (table->name == nullptr || *table->name == '\0') fail(what, " gives no name for its platform");
  if (const std::string missing = missing_plugin_functions(whole); !missing.empty())
    fail(what, " lacks required functions: ", missing);
  return tables;
}

}  // namespace

PluginTables::PluginTables(const WeftPlugin& given) : source_(&given), whole_(padded_with_nulls(given)) {
  if (given.collectives == nullptr) return;
  collectives_ = padded_with_nulls(*given.collectives);
  whole_.collectives = &collectives_;
}

std::unique_ptr<const PluginTables> open_plugin(const std::string& path) {
  if (path.empty()) fail("the path of a plug-in is empty");
  const std::string what = "the plug-in " + quote(path);
  void* const library = open_shared_library(path, what);
  try {
    return checked_plugin_tables(library, what);
  } catch (const Error&) {
    dlclose(library);  // so that a mended file at the same path is read afresh
    throw;
  }
}

}  // namespace weft::impl
