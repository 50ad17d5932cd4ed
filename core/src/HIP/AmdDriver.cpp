#include <map>
#include <mutex>
#include <sstream>
#include <weft/Atomics/OrdinaryMemory.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Gpu/Driver/OrdinaryPages.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/HIP/CodeObject.hpp>
#include <weft/HIP/HipDriver.hpp>
#include <weft/HIP/HipModule.hpp>

namespace weft::impl {
namespace vendor {
namespace {

bool is_among(std::string_view architecture, std::initializer_list<const char*> families) {
  return std::ranges::any_of(families, [&](const char* family) { return architecture.starts_with(family); });
}

// The CDNA cards, and RDNA from its third generation. They are also the ones with instructions for bf16.
bool has_matrix_instructions(std::string_view architecture) {
  return is_among(architecture, {"gfx908", "gfx90a", "gfx94", "gfx95", "gfx11", "gfx12"});
}

// As `works_on_any_memory` in Atomics/AtomicWord.hpp.
bool atomics_work_on_any_memory(std::string_view architecture) {
  return is_among(architecture, {"gfx942", "gfx950", "gfx12"});
}

class AmdDriver final : public HipDriver {
  // ROCm's lasts until its library is unloaded, after the program's own handlers and objects.
  bool shuts_down_at_exit() const override { return false; }

  DeviceDescription describe(int device) override {
    const hipDeviceProp_t properties = properties_of(device);
    DeviceDescription description = describe_with(properties, [](int version) {
      return concatenate(version / 10'000'000, '.', version / 100'000 % 100, '.', version % 100'000);
    });
    description.capability = properties.gcnArchName;
    description.has_bf16 = description.has_tensor_cores = has_matrix_instructions(description.capability);
    // HIP documents its attribute for this as CUDA's only.
    description.blocks_per_multiprocessor = warps_per_multiprocessor(description.limits);
    description.vector_bytes = 16;
    return description;
  }

  int device_of(NativeStream stream) override {
    const int device = hipGetStreamDeviceId(stream);
    if (device < 0) fail("the stream ", stream, " is not one that HIP knows");
    return device;
  }

  // ROCm ends the program when it finds no code for the device, so it is not left to find out.
  void write_symbol(int device, DeviceSymbol symbol, const void* value, std::size_t bytes) override {
    const DeviceDescription description = describe(device);
    std::istringstream targets(symbol.architectures);
    for (std::string target; std::getline(targets, target, ',');)
      if (target_suits(target, description.capability)) return HipDriver::write_symbol(device, symbol, value, bytes);
    throw_built_for_another_gpu(symbol.architectures, device, description, {});
  }

  void* allocate(int device, MemoryKind kind, std::size_t bytes) override {
    OrdinaryPages* const pages = kind == MemoryKind::device ? pages_of(device) : nullptr;
    void* const data = HipDriver::allocate(device, kind, bytes);
    try {
      if (pages != nullptr && data != nullptr) pages->add(data, bytes);
    } catch (...) {
      deallocate(device, kind, data);
      throw;
    }
    return data;
  }

  void deallocate(int device, MemoryKind kind, void* data) noexcept override {
    try {
      if (OrdinaryPages* const pages = kind == MemoryKind::device ? pages_of(device) : nullptr) pages->remove(data);
    } catch (const std::exception&) {
      return;  // the table may still list the block, so its address must not be used again
    }
    HipDriver::deallocate(device, kind, data);
  }

  const std::uint32_t* ordinary_pages(int device) override {
    const OrdinaryPages* const pages = pages_of(device);
    return pages != nullptr ? pages->table() : nullptr;
  }

  // The reset frees the table and its stream.
  void reset(int device) override {
    HipDriver::reset(device);
    const std::lock_guard lock(pages_mutex_);
    pages_.erase(device);
  }

  // Null for a device that needs no table.
  OrdinaryPages* pages_of(int device) {
    const std::lock_guard lock(pages_mutex_);
    if (const auto known = pages_.find(device); known != pages_.end()) return known->second.get();
    const hipDeviceProp_t properties = properties_of(device);
    int version = 0;
    WEFT_RUNTIME_CALL(RuntimeGetVersion, &version);
    // Every allocation on the device passes here first. Before 6.2, ROCm calls no device integrated.
    if (has_unified_memory && properties.integrated == 0 && version >= 60'200'000)
      fail("Weft was built for a GPU whose memory the host can use, such as the MI300A, but device ", device, " (",
           properties.name, ") has memory of its own; build it without Weft_ENABLE_UNIFIED_MEMORY and AMD_GFX942_APU");
    std::unique_ptr<OrdinaryPages> pages;
    if (!atomics_work_on_any_memory(properties.gcnArchName)) {
      void* const table =
          HipDriver::allocate(device, MemoryKind::device, OrdinaryPage::table_words * sizeof(std::uint32_t));
      if (table == nullptr) fail<OutOfMemory>("device ", device, " has no room for Weft's table of its pages");
      // With this priority it shares no hardware queue with the program's usual streams.
      pages = std::make_unique<OrdinaryPages>(*this, create_independent_stream(device, Priority::high),
                                              static_cast<std::uint32_t*>(table));
    }
    return pages_.emplace(device, std::move(pages)).first->second.get();
  }

  void fill_32_bits(NativeStream stream, void* to, std::uint32_t word, std::size_t count) override {
    WEFT_RUNTIME_CALL(MemsetD32Async, to, static_cast<int>(word), count, stream);
  }

  std::unique_ptr<LoadedModule> load_module(int device, const ModuleImage& image) override {
    return load_hip_module(device, describe(device), image);
  }

  std::mutex pages_mutex_;
  std::map<int, std::unique_ptr<OrdinaryPages>> pages_;
};

}  // namespace
}  // namespace vendor

Driver& gpu_driver() {
  static NeverDestroyed<vendor::AmdDriver> driver;
  return *driver;
}

}  // namespace weft::impl
