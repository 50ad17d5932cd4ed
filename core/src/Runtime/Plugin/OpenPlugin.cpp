// Loads a plug-in and checks its table, so that nothing later has to.
#include <dlfcn.h>

#include <weft/Base/Message.hpp>
#include <weft/Device/Modules/SharedLibrary.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>

namespace weft::impl {
namespace {

// No table has grown since the version began. Once one does, a shorter one must be padded with nulls instead.
template <class Table>
void require_whole_table(const Table* table, const char* name, const std::string& what) {
  if (table != nullptr && table->size < sizeof(Table))
    fail(what, " gives the size of its ", name, " as ", table->size, " bytes, but version ", WEFT_PLUGIN_VERSION,
         " has ", sizeof(Table));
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
#undef WEFT_IMPL_REQUIRE
  return missing.erase(0, 2);
}

const WeftPlugin& checked_plugin_table(void* library, const std::string& what) {
  const auto entry = reinterpret_cast<decltype(&weft_plugin)>(dlsym(library, "weft_plugin"));
  if (entry == nullptr) fail(what, " is a library that does not define the function weft_plugin");
  const WeftPlugin* const table = entry(WEFT_PLUGIN_VERSION);
  if (table == nullptr) fail(what, " has no table for version ", WEFT_PLUGIN_VERSION, " of the plug-in interface");
  if (table->version != WEFT_PLUGIN_VERSION)
    fail(what, " was built for version ", table->version, " of the plug-in interface, but this Weft has version ",
         WEFT_PLUGIN_VERSION);
  require_whole_table(table, "WeftPlugin", what);
  require_whole_table(table->modules, "WeftModuleTable", what);
  require_whole_table(table->blas, "WeftBlasTable", what);
  require_whole_table(table->collectives, "WeftCollectiveTable", what);
  require_whole_table(table->tracing, "WeftTracingTable", what);
  if (table->name == nullptr || *table->name == '\0') fail(what, " gives no name for its platform");
  if (const std::string missing = missing_plugin_functions(*table); !missing.empty())
    fail(what, " lacks required functions: ", missing);
  return *table;
}

}  // namespace

const WeftPlugin& open_plugin(const std::string& path) {
  if (path.empty()) fail("the path of a plug-in is empty");
  const std::string what = "the plug-in " + quote(path);
  void* const library = open_shared_library(path, what);
  try {
    return checked_plugin_table(library, what);
  } catch (const Error&) {
    dlclose(library);  // so that a mended file at the same path is read afresh
    throw;
  }
}

}  // namespace weft::impl
