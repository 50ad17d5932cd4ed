#include <string>
#include <weft/Cuda/CudaImage.hpp>
#include <weft/Device/Modules/SharedLibrary.hpp>
#include <weft/Settings/SettingsParser.hpp>

#include "Support.hpp"

namespace {

using weft::impl::read_whole_file;
using weft::impl::require_whole_cuda_image;
using weft::test::throws;

TEST(CudaImage, EachFormOfNvccsIsAccepted) {
  for (const std::string& path : weft::impl::split_at(",", WEFT_TEST_GPU_MODULES)) {
    const std::string bytes = read_whole_file(path, path);
    EXPECT_NO_THROW(require_whole_cuda_image(bytes, path));
    EXPECT_NO_THROW(require_whole_cuda_image(bytes + '\0', path));
  }
}

// PTX is text, of which the driver's compiler is the judge.
TEST(CudaImage, ABinaryThatIsCutShortAnywhereIsRefused) {
  for (const std::string& path : weft::impl::split_at(",", WEFT_TEST_GPU_MODULES)) {
    if (path.ends_with(".ptx")) continue;
    const std::string bytes = read_whole_file(path, path);
    for (std::size_t size = 4; size < bytes.size(); ++size)
      ASSERT_TRUE(throws([&] { require_whole_cuda_image(bytes.substr(0, size), path); }, {path, "cut short"})) << size;
  }
}

TEST(CudaImage, OtherFilesAreRefused) {
  for (const std::string& bytes : {std::string(), std::string("no module"), std::string("\1\0\2.version", 11)})
    EXPECT_TRUE(throws([&] { require_whole_cuda_image(bytes, "the file"); }, {"the file is not PTX"}));
  const std::string program = read_whole_file("/proc/self/exe", "this program");
  EXPECT_TRUE(throws([&] { require_whole_cuda_image(program, "the file"); }, {"not for an NVIDIA GPU"}));
}

}  // namespace
