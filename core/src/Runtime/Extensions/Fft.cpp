#include <array>
#include <weft/Base/Message.hpp>
#include <weft/Device/DeviceContext.hpp>
#include <weft/Runtime/Extensions/Fft.hpp>
#include <weft/Runtime/Extensions/Operands.hpp>

namespace weft::impl {
namespace {

class FftRecord final : public SharedRecord, public DeviceObject {
 public:
  FftRecord(DeviceContext& context, PluginDriver& plugin, const WeftFftShape& shape, std::size_t bytes_of_real)
      : DeviceObject(context, "an FFT plan"), driver(plugin), is_real(shape.is_real != 0), real_bytes(bytes_of_real) {
    constexpr const char* role = "an FFT's data";
    const std::size_t last = shape.extents[shape.rank - 1];
    std::size_t row_bytes = size_product(shape.batch, real_bytes, role);
    for (std::int32_t axis = 0; axis < shape.rank - 1; ++axis)
      row_bytes = size_product(row_bytes, shape.extents[axis], role);
    spectrum_bytes = size_product(size_product(row_bytes, is_real ? last / 2 + 1 : last, role), 2, role);
    signal_bytes = is_real ? row_bytes * last : spectrum_bytes;
    driver.check(driver.table().fft->create_plan(context.id(), &shape, &handle), "plan an FFT");
  }
  ~FftRecord() override { close(); }

  static FftRecord& of(const SharedHandle& plan) {
    require_running("the use of an FFT plan");
    if (plan.get() == nullptr) fail("an FftPlan was used after it was moved from");
    return *static_cast<FftRecord*>(plan.get());
  }

  BufferPart part_of(const runtime::Buffer& buffer, bool is_spectrum) const {
    const std::size_t element_bytes = is_spectrum || !is_real ? 2 * real_bytes : real_bytes;
    return {buffer, element_bytes, (is_spectrum ? spectrum_bytes : signal_bytes) / element_bytes};
  }

  PluginDriver& driver;
  const bool is_real;
  const std::size_t real_bytes;
  std::size_t signal_bytes = 0, spectrum_bytes = 0;
  WeftFftPlan* handle = nullptr;

 private:
  void release() noexcept override {
    device().streams().wait_for_queued_work();
    driver.table().fft->destroy_plan(handle);
  }
};

}  // namespace

SharedHandle make_fft_plan(const runtime::Device& device, PluginElement real, std::span<const std::size_t> extents,
                           std::size_t batch, runtime::FftSignal signal) {
  PluginDriver& driver = plugin_with(device.platform(), &runtime::Extensions::fft, "fft");
  if (extents.empty() || extents.size() > 3) fail("an FFT has one to three extents, not ", extents.size());
  if (batch == 0) fail("the batch of an FFT cannot be 0");
  WeftFftShape shape{.type = plugin_type(real),
                     .is_real = signal == runtime::FftSignal::real ? 1 : 0,
                     .rank = static_cast<std::int32_t>(extents.size()),
                     .extents = {1, 1, 1},
                     .batch = batch};
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    if (extents[axis] == 0) fail("extent ", axis, " of an FFT cannot be 0");
    shape.extents[axis] = extents[axis];
  }
  return SharedHandle(new FftRecord(device.impl_context("planning an FFT"), driver, shape, real.bytes));
}

std::size_t fft_bytes(const SharedHandle& plan, bool of_spectrum) {
  return of_spectrum ? FftRecord::of(plan).spectrum_bytes : FftRecord::of(plan).signal_bytes;
}

void run_fft(const SharedHandle& plan, const runtime::Stream& stream, bool is_inverse, const runtime::Buffer& to,
             const runtime::Buffer& from) {
  const FftRecord& record = FftRecord::of(plan);
  if (const runtime::Device own(record.device()); own != stream.device())
    fail("the FFT was planned for ", own.name(), ", but the stream is of ", stream.device().name());
  const auto role = [](bool is_spectrum) { return is_spectrum ? "an FFT's spectrum" : "an FFT's signal"; };
  const BufferPart source = record.part_of(from, is_inverse), result = record.part_of(to, !is_inverse);
  const WeftAddress from_at = source.locate(record.driver, stream, role(is_inverse), is_inverse && record.is_real);
  const WeftAddress to_at = result.locate(record.driver, stream, role(!is_inverse), true);
  if (source.overlaps(result) && (record.is_real || from.data() != to.data()))
    fail("an FFT's signal and spectrum overlap; only a complex signal can be transformed in place");
  queue_on_plugin(record.driver, stream, "an FFT", std::array{to, from},
                  [plan, is_inverse, to_at, from_at](const WeftPlugin& table, WeftStream* on) {
                    return table.fft->execute(on, FftRecord::of(plan).handle, is_inverse ? 1 : 0, to_at, from_at);
                  });
}

}  // namespace weft::impl
