#include <weft/Interop/Dlpack.hpp>

#include "Numbered.hpp"

namespace weft::test::dlpack {

WEFT_TEST(Dlpack, SharesElementsAndOwnershipBothWays) {
  auto whole = numbered(View<int***, Space>("whole", 3, 4, 5));
  const std::vector<double> expected = elements_of(subview(whole, ALL, 2, pair(1, 4)));
  DLManagedTensorVersioned* const tensor = to_dlpack(subview(whole, ALL, 2, pair(1, 4)));
  const DLTensor& described = tensor->dl_tensor;
  EXPECT_EQ((std::vector<std::int64_t>{described.ndim, described.shape[0], described.shape[1], described.dtype.code,
                                       described.dtype.bits}),
            (std::vector<std::int64_t>{2, 3, 3, kDLInt, 32}));
  EXPECT_EQ(described.strides[1], static_cast<std::int64_t>(whole.stride(2)));
  EXPECT_EQ(described.device.device_type != kDLCPU, Space::impl_is_gpu);
  EXPECT_EQ(whole.use_count(), 2);
  {
    const auto part = from_dlpack<View<int**, LayoutStride, Space>>(tensor, "part");
    EXPECT_EQ(part.data(), whole.data() + 2 * whole.stride(1) + whole.stride(2));
    EXPECT_EQ(elements_of(part), expected);
    EXPECT_EQ(part.label(), "part");
  }
  EXPECT_EQ(whole.use_count(), 1);
}

// Of another library's, in the older form.
struct Theirs {
  static void count_deletion(DLManagedTensor* self) { ++*static_cast<int*>(self->manager_ctx); }

  alignas(8) float data[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  std::int64_t shape[2] = {2, 3}, strides[2] = {3, 1};
  int deletions = 0;
  DLManagedTensor tensor{
      {data, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, nullptr, sizeof(float)}, &deletions, count_deletion};
};

WEFT_DEFAULT_TEST(Dlpack, CallsTheDeleterOnceTheLastViewHasGone) {
  Theirs theirs;
  auto view = from_dlpack<View<float* [3], HostSpace>>(&theirs.tensor);
  auto row = subview(view, 1, ALL);
  view = {};
  EXPECT_EQ(row(2), 6);
  EXPECT_EQ(theirs.deletions, 0);
  row = {};
  EXPECT_EQ(theirs.deletions, 1);
}

WEFT_DEFAULT_TEST(Dlpack, SaysWhatCameAndWhatIsNeeded) {
  using Right = View<float**, LayoutRight, HostSpace>;
  using Strided = View<float**, LayoutStride, HostSpace>;
  Theirs theirs;
  DLManagedTensor* const tensor = &theirs.tensor;
  EXPECT_ERROR((from_dlpack<View<double**, HostSpace>>(tensor, "u")), "\"u\"", "float32", "float64");
  EXPECT_ERROR((from_dlpack<View<float*, HostSpace>>(tensor)), "has rank 2", "needs rank 1");
  EXPECT_ERROR((from_dlpack<View<float* [4], HostSpace>>(tensor)), "(2, 3)", "4 in dimension 1");
  EXPECT_ERROR((from_dlpack<View<float**, LayoutLeft, HostSpace>>(tensor)), "(12, 4)", "Fortran's order");
  if (Space::impl_is_gpu) {
    EXPECT_ERROR((from_dlpack<View<float**, LayoutRight, Space>>(tensor)), "in Host memory",
                 Space::memory_space::name());
  }
  tensor->dl_tensor.strides = theirs.strides;
  theirs.strides[0] = -3;
  EXPECT_ERROR(from_dlpack<Strided>(tensor), "(-12, 4)", "not negative");
  theirs.strides[0] = 0;
  EXPECT_ERROR(from_dlpack<Right>(tensor), "C's order");
  EXPECT_ERROR(from_dlpack<Strided>(tensor), "overlap");
  tensor->dl_tensor.byte_offset = 1;
  EXPECT_ERROR(from_dlpack<Strided::const_type>(tensor), "aligned to 4");
  tensor->dl_tensor.device.device_type = kDLMetal;
  EXPECT_ERROR(from_dlpack<Strided>(tensor), "another device's");
  EXPECT_EQ(theirs.deletions, 0);

  DLManagedTensorVersioned* const constant = to_dlpack(Right::const_type(Right("constant", 2, 3)));
  EXPECT_ERROR(from_dlpack<Right>(constant), "read-only");
  EXPECT_EQ(from_dlpack<Right::const_type>(constant).size(), 6U);
}

// Without the hand-over, Sim would report a missing fence.
WEFT_GPU_TEST(Dlpack, MakesTheConsumersStreamWait) {
  const Space producer = Space::on_device(device_id()), consumer = Space::on_device(device_id());
  const View<int*, Space> values("values", 5000);
  parallel_for(RangePolicy(producer, 0, 5000), WEFT_LAMBDA(int i) { values(i) = i; });
  const auto taken = from_dlpack<View<const int*, Space>>(to_dlpack(producer, values, dlpack_stream(consumer)));
  int sum = 0;
  parallel_reduce(RangePolicy(consumer, 0, 5000), WEFT_LAMBDA(int i, int& partial) { partial += taken(i); }, sum);
  EXPECT_EQ(sum, 4999 * 2500);
}

WEFT_GPU_TEST(Dlpack, KnowsSharedMemoryWhenItComesBack) {
  const View<int*, SharedSpace> shared("shared", 10);
  auto back = from_dlpack<View<int*, SharedSpace>>(to_dlpack(subview(shared, pair(2, 5))));
  parallel_for(3, WEFT_LAMBDA(int i) { back(i) = 7; });
  back = {};
  EXPECT_EQ(shared(4), 7);
}

}  // namespace weft::test::dlpack
