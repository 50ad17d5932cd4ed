// Sim's checks of mirrors, DualViews and the buffers of files.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <sstream>
#include <weft/Containers/DualView.hpp>

#include "SimMistakes.hpp"

namespace weft::test::checker {

template <class AnyView>
void number_on_device(const AnyView& view, int first = 1) {
  parallel_for("number", view.extent(0), [=](int i) { view(i) = first + i; });
}

template <class AnyView>
int sum_on_device(const AnyView& view) {
  int sum = 0;
  parallel_reduce("sum", view.extent(0), [=](int i, int& partial) { partial += view(i); }, sum);
  return sum;
}

MISTAKE(
    AMirrorThatWasNeverCopiedTo, "stale",
    R"(host reads element \(3\) of "x_mirror".*kernel "number" wrote a newer value to "x".*deep_copy to "x_mirror" from "x")") {
  const View<int*> x("x", 10);
  number_on_device(x);
  const auto mirror = create_mirror_view(x);
  if (!is_faulty) deep_copy(mirror, x);
  use(mirror(3));
}

// With no fence, the kernel has not yet run when the host reads.
MISTAKE(ADownloadLeftOutOfALoop, "stale",
        R"(element \(1, 2\) of "grid_mirror".*ADownloadLeftOutOfALoop \(SimForgottenCopyTest.cpp:[0-9]+\)\" wrote)") {
  const View<double**> grid("grid", 4, 5);
  const auto mirror = create_mirror_view(grid);
  use(on_host(grid)(0, 0));
  for (int step = 0; step < 3; ++step) {
    parallel_for(4, [=](int i) { grid(i, 2) += 1; });
    if (!is_faulty || step == 0) deep_copy(mirror, grid);
    use(mirror(1, 1));
    use(mirror(1, 2));
  }
}

MISTAKE(ADownloadOfTheWrongPart, "stale", R"(host reads element \(2, 1\) of "grid_mirror".*a deep_copy wrote)") {
  const View<int**> grid("grid", 4, 5);
  const auto mirror = create_mirror_view(grid);
  deep_copy(grid, 7);
  const int row = is_faulty ? 1 : 2;
  deep_copy(subview(mirror, row, ALL), subview(grid, row, ALL));
  use(mirror(2, 1));
}

MISTAKE(
    AForgottenUpload, "stale",
    R"(kernel "sum" .* reads element \(4\) of "x".*the host wrote a newer value to "x_mirror".*deep_copy to "x" from "x_mirror")") {
  const View<int*> x("x", 10);
  const auto mirror = create_mirror_view(x);
  mirror(4) = 1;
  if (!is_faulty) deep_copy(x, mirror);
  use(sum_on_device(x));
}

MISTAKE(AForgottenUploadFromAMirrorThatHasGone, "stale",
        R"(reads element \(4\) of "x".*"x_mirror", which has since been freed)") {
  const View<int*> x("x", 10);
  {
    const auto mirror = create_mirror_view(x);
    parallel_for(RangePolicy<DefaultHostExecutionSpace>(0, 10), [=](int i) { mirror(i) = i == 4 ? 1 : 0; });
    if (!is_faulty) deep_copy(x, mirror);
  }
  use(sum_on_device(x));
}

MISTAKE(AMirrorOnTheDeviceThatWasNeverCopiedTo, "stale", R"(reads element \(2\) of "input_mirror".*the host wrote)") {
  const View<int*, HostSpace> input("input", 10);
  input(2) = 1;
  const auto mirror = create_mirror_view(SimSpace(), input);
  if (!is_faulty) deep_copy(mirror, input);
  use(sum_on_device(mirror));
}

MISTAKE(AForgottenSyncOfTheDevice, "stale",
        R"(reads element \(4\) of "both" on the device.*modify_host\(\).*sync_device\(\))") {
  DualView<int*> both("both", 10);
  both.view_host()(4) = 1;
  both.modify_host();
  if (!is_faulty) both.sync_device();
  use(sum_on_device(both.view_device()));
}

MISTAKE(AForgottenMarkAfterAResize, "stale",
        R"(reads element \(14\) of "both" on the host.*kernel "number" wrote.*modify_device\(\).*sync_host\(\))") {
  DualView<int*> both("both", 10);
  both.resize(20);
  number_on_device(both.view_device());
  if (!is_faulty) both.modify_device();
  both.sync_host();
  use(both.view_host()(14));
}

void write_file(const void* data, std::size_t bytes) {
  std::FILE* const file = std::tmpfile();
  use(std::fwrite(data, 1, bytes, file));
  std::fclose(file);
}

MISTAKE(AStaleMirrorInAFile, "stale", R"(host reads element \(0\) of "x_mirror")") {
  const View<int*> x("x", 10);
  const auto mirror = create_mirror_view(x);
  number_on_device(x);
  if (!is_faulty) deep_copy(mirror, x);
  write_file(mirror.data(), 40);
}

// Gives the device's memory, or else a copy of it.
template <class Call>
void give_buffer(bool is_on_device, const Call& call) {
  const View<char*> buffer("buffer", 100);
  call(is_on_device ? buffer.data() : on_host(buffer).data());
}

MISTAKE(DeviceMemoryGivenToFwrite, "device_memory", R"(gives "buffer", which is in SimSpace, to fwrite.*mirror)") {
  give_buffer(is_faulty, [](char* data) { write_file(data, 100); });
}

MISTAKE(DeviceMemoryGivenToWrite, "device_memory", R"(gives "buffer", which is in SimSpace, to write)") {
  give_buffer(is_faulty, [](char* data) { use(::write(open("/dev/null", O_WRONLY), data, 100)); });
}

MISTAKE(DeviceMemoryGivenToAStream, "device_memory", R"(gives "buffer", which is in SimSpace, to a stream's write)") {
  give_buffer(is_faulty, [](char* data) { std::ofstream("/dev/null").write(data, 100); });
}

MISTAKE(DeviceMemoryReadFromAStream, "device_memory", R"(gives "buffer", .* to a stream's read.*read into a mirror)") {
  give_buffer(is_faulty, [](char* data) { std::ifstream("/dev/zero").read(data, 100); });
}

// The rest are correct programs that look like mistakes.

WEFT_GPU_TEST(SimChecker, PassesOldCopiesThatAreKeptOnPurpose) {
  const View<int*> x("x", 10);
  number_on_device(x);
  const auto allocated = create_mirror(x);
  deep_copy(allocated, x);
  const auto copied = create_mirror_view_and_copy(HostSpace(), x);
  const auto first = create_mirror_view(x);
  deep_copy(first, x);
  number_on_device(x, 100);
  EXPECT_EQ(allocated(1), 2);
  EXPECT_EQ(copied(1), 2);

  const auto second = create_mirror_view(x);
  deep_copy(second, x);
  EXPECT_EQ(second(1) - first(1), 99);
  number_on_device(x, 200);
  EXPECT_EQ(on_host(x)(1) - second(1), 100);
}

WEFT_GPU_TEST(SimChecker, PassesSidesThatWorkOnTheirOwnParts) {
  const View<int*> x("x", 10), y("y", 10);
  const auto mirror = create_mirror_view(x);
  const auto low = pair(0, 5), high = pair(5, 10);
  number_on_device(subview(x, low));
  for (int i = 5; i < 10; ++i) mirror(i) += 1;
  EXPECT_EQ(sum_on_device(subview(x, low)), 15);
  deep_copy(subview(x, high), subview(mirror, high));
  EXPECT_EQ(sum_on_device(x), 20);

  // The kernel is queued before the host writes.
  parallel_for(10, [=](int i) { y(i) = x(i); });
  for (int i = 0; i < 10; ++i) mirror(i) = -1;
  EXPECT_EQ(sum_on_device(y), 20);
  // It now serves another View.
  deep_copy(y, mirror);
  EXPECT_EQ(sum_on_device(x) + sum_on_device(y), 10);
}

// As MPI would.
__attribute__((no_sanitize("thread"), noinline)) void overwrite_unseen(volatile int* data) { *data = 42; }

WEFT_GPU_TEST(SimChecker, PassesAMirrorThatIsWrittenUnseenOrFromAFile) {
  const View<int*> x("x", 10);
  const auto mirror = create_mirror_view(x);
  number_on_device(x);
  fence();
  overwrite_unseen(mirror.data() + 1);
  EXPECT_EQ(mirror(0), 0);
  EXPECT_EQ(mirror(1), 42);
  number_on_device(x);
  std::istringstream("0") >> mirror(5);
  EXPECT_EQ(mirror(5), 0);
  mirror(1) = 0;
  std::ifstream("/dev/zero").read(reinterpret_cast<char*>(&mirror(1)), 8);
  EXPECT_EQ(mirror(2), 0);
}

struct Members {
  int of_host, of_device;
  char flag_of_host, flag_of_device;
};

WEFT_GPU_TEST(SimChecker, PassesSidesThatWriteTheirOwnMembers) {
  const View<Members*> x("x", 4);
  const auto mirror = create_mirror_view(x);
  mirror(3).of_host = 5;
  mirror(3).flag_of_host = 6;
  parallel_for(4, [=](int i) {
    x(i).of_device += 1;
    x(i).flag_of_device += 1;
  });
  EXPECT_EQ(mirror(3).of_host + mirror(3).flag_of_host, 11);
}

WEFT_GPU_TEST(SimChecker, PassesADualViewThatIsTwoBuffersOnEveryBackEnd) {
  const View<int*> x("x", 10);
  const DualView<int*> both(x, create_mirror(x));
  number_on_device(x);
  EXPECT_EQ(both.view_host()(3), 0);
}

WEFT_GPU_TEST(SimChecker, PassesChangesThatADualViewGivesUp) {
  DualView<int*> both("both", 10);
  number_on_device(both.view_device());
  both.modify_device();
  both.clear_sync_state();
  EXPECT_EQ(both.view_host()(3), 0);
}

}  // namespace weft::test::checker
