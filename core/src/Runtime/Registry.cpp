// The list of platforms, and their start and stop.
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Process/PlatformStartup.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>
#include <weft/Runtime/Registry.hpp>
#include <weft/Settings/SettingsParser.hpp>

namespace weft::impl {
namespace {

constinit std::atomic<bool> has_plugins = false;  // spares a fence the mutex

struct Plugins {
  std::recursive_mutex mutex;
  std::vector<PlatformRecord*> loaded;
  InitializationSettings settings;
};

Plugins& plugins() {
  static NeverDestroyed<Plugins> all;
  return *all;
}

std::vector<PlatformRecord*> platforms_of_no_backend() {
  refuse_if_forked("the device runtime");
  const std::lock_guard lock(plugins().mutex);
  std::vector<PlatformRecord*> all = plugins().loaded;
  all.push_back(&host_platform());
  return all;
}

// Out of line, so that the usual fence saves no registers.
[[gnu::noinline]] void wait_for_plugins() {
  for (PlatformRecord* platform : platforms_of_no_backend())
    if (is_plugin(*platform)) platform->streams().wait_for_devices();
}

}  // namespace

std::vector<PlatformRecord*> all_platforms() {
  std::vector<PlatformRecord*> all = platforms_of_no_backend();
  if (PlatformRecord* const gpu = default_backend().platform()) all.push_back(gpu);
  return all;
}

bool is_plugin(const PlatformRecord& platform) {
  return &platform != &host_platform() && &platform != default_backend().platform();
}

PlatformRecord& platform_of(const Driver& driver) {
  for (PlatformRecord* platform : all_platforms())
    if (&platform->driver() == &driver) return *platform;
  fail("the driver ", driver.name(), " belongs to no platform");
}

PlatformRecord& add_plugin(const std::string& path) {
  const std::lock_guard lock(plugins().mutex);
  std::unique_ptr<const PluginTables> tables = open_plugin(path);
  const WeftPlugin& table = tables->whole();
  for (PlatformRecord* platform : all_platforms()) {
    if (folded(platform->driver().name()) != folded(table.name)) continue;
    const auto* const earlier = dynamic_cast<const PluginDriver*>(&platform->driver());
    if (earlier != nullptr && earlier->tables().has_source_of(*tables)) return *platform;
    fail("the plug-in ", quote(path), " is named ", quote(table.name), ", as a platform that is already there");
  }
  auto* const platform = new PlatformRecord(*new PluginDriver(std::move(tables)), table.priority);
  if (is_initialized()) platform->start_devices(plugins().settings);
  has_plugins = true;
  return *plugins().loaded.emplace_back(platform);
}

void start_platforms(const InitializationSettings& settings) {
  for (const std::string& path : split_at(";", settings.get_plugins())) add_plugin(path);
  const std::lock_guard lock(plugins().mutex);
  plugins().settings = settings;
  for (PlatformRecord* platform : platforms_of_no_backend()) platform->start_devices(settings);
}

void wait_for_platforms() {
  if (is_forked()) return;
  if (has_plugins.load(std::memory_order_acquire)) wait_for_plugins();
  SpentCallbacks::destroy_all();
}

void stop_platforms() noexcept {
  // No plug-in is loaded meanwhile, and a copy of the list would need memory.
  for (PlatformRecord* platform : plugins().loaded) platform->stop_devices();
  host_platform().stop_devices();
}

}  // namespace weft::impl
