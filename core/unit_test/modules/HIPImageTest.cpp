#include <cstdint>
#include <string>
#include <tuple>
#include <vector>
#include <weft/Device/Modules/SharedLibrary.hpp>
#include <weft/HIP/CodeObject.hpp>

#include "Support.hpp"

namespace {

using weft::impl::choose_code_object;
using weft::impl::read_kernel_slots;
using weft::impl::read_whole_file;
using weft::test::throws;

std::string compiled_bundle() { return read_whole_file(WEFT_TEST_GPU_MODULES, "the file"); }

weft::impl::KernelSlots kernels_of(const std::string& image) {
  return read_kernel_slots(choose_code_object(image, WEFT_TEST_GPU_ARCHITECTURE, "the file"), "the file");
}

std::string compiled_code_object() {
  return std::string(choose_code_object(compiled_bundle(), WEFT_TEST_GPU_ARCHITECTURE, "the file"));
}

// Each entry's contents are its name.
std::string bundle_of(const std::vector<std::string>& names) {
  std::string bundle = "__CLANG_OFFLOAD_BUNDLE__";
  const auto append = [&](std::uint64_t word) { bundle.append(reinterpret_cast<const char*>(&word), sizeof word); };
  append(names.size());
  for (const std::string& name : names) {
    append(bundle.size() + 3 * sizeof(std::uint64_t));
    append(name.size());
    append(name.size());
    bundle += name;
  }
  return bundle;
}

TEST(HipImage, TheKernelsParametersAreRead) {
  using Slots = std::vector<std::tuple<std::size_t, std::size_t, bool>>;
  for (const std::string& image : {compiled_bundle(), compiled_code_object()}) {
    std::map<std::string, Slots> found;
    for (const auto& [name, slots] : kernels_of(image))
      for (const auto& slot : slots) found[name].emplace_back(slot.offset, slot.bytes, slot.is_pointer);
    const std::map<std::string, Slots> expected = {
        {"axpy", {{0, 8, true}, {8, 8, true}, {16, 4, false}, {20, 4, false}}},
        {"number_threads", {{0, 8, true}}},
        {"reverse_blocks", {{0, 8, true}}},
        {"add_to_counter", {{0, 4, false}}}};
    EXPECT_EQ(found, expected);
  }
}

TEST(HipImage, TheCodeIsChosenByProcessorAndFeatures) {
  const std::string prefix = "hipv4-amdgcn-amd-amdhsa--";
  const std::string bundle = bundle_of(
      {"host-x86_64-unknown-linux--", prefix + "gfx90a:xnack+", prefix + "gfx90a:xnack-", prefix + "gfx1030"});
  EXPECT_EQ(choose_code_object(bundle, "gfx90a:sramecc+:xnack-", "the file"), prefix + "gfx90a:xnack-");
  EXPECT_EQ(choose_code_object(bundle, "gfx90a:sramecc+:xnack+", "the file"), prefix + "gfx90a:xnack+");
  EXPECT_EQ(choose_code_object(bundle, "gfx1030", "the file"), prefix + "gfx1030");
  EXPECT_TRUE(throws([&] { choose_code_object(bundle, "gfx908:xnack-", "the file"); },
                     {"the file has no code for gfx908:xnack-", "gfx90a:xnack+", "gfx1030"}));
}

TEST(HipImage, AnImageThatIsCutShortAnywhereIsRefused) {
  const std::string bundle = compiled_bundle(), code = compiled_code_object();
  for (std::size_t size = 0; size < bundle.find(code) + code.size(); ++size)
    ASSERT_TRUE(throws([&] { kernels_of(bundle.substr(0, size)); }, {"the file"})) << size;
  for (std::size_t size = 4; size < code.size(); ++size)
    ASSERT_TRUE(throws([&] { kernels_of(code.substr(0, size)); }, {"the file is cut short"})) << size;
}

TEST(HipImage, CorruptMetadataIsRefused) {
  std::string code = compiled_code_object();
  const std::string key = "amdhsa.kernels";
  code.replace(code.find(key) + key.size(), 5, "\xDD\xFF\xFF\xFF\xFF");  // an array of 2^32 - 1 kernels
  EXPECT_TRUE(throws([&] { kernels_of(code); }, {"the file is corrupt"}));
}

TEST(HipImage, OtherFilesAreRefused) {
  EXPECT_TRUE(throws([] { kernels_of("no module"); }, {"the file is not a HIP code object"}));
  EXPECT_TRUE(throws([] { kernels_of("CCOB and more"); }, {"compressed", "--no-offload-compress"}));
  EXPECT_TRUE(throws([] { kernels_of(read_whole_file("/proc/self/exe", "this program")); }, {"not for an AMD GPU"}));
}

}  // namespace
