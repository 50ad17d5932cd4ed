#pragma once

#include <weft/Device/OpenStream.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// What every Internal that `is_gpu` is: a stream of a driver. As it stands it runs no kernels, as a plug-in's does not.
class StreamInternal : public Internal, public OpenStream {
 public:
  StreamInternal(DeviceContext& device, DriverStream stream, bool owns_stream, Priority priority,
                 bool is_capturing = false)
      : Internal(device.driver().is_of_backend() ? InternalKind::gpu : InternalKind::plugin, device.driver().name(),
                 is_capturing),
        OpenStream(device, *this, stream, owns_stream, priority) {}
  ~StreamInternal() override { close(); }

  int device_number() const final { return device().id(); }
  OpenStream& open_stream(Priority /*if_new*/) final { return *this; }
  int concurrency() const final;
  void print_configuration(std::ostream& out) const final;
  Internal* new_sibling(int threads) override;
  void copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) override;
  void fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) override;
  void zero(void* to, std::size_t bytes) override { driver().zero(stream(), to, bytes); }

  // An instance on the same device whose work is captured.
  virtual StreamInternal* new_capturing_sibling();
  // Frees the buffers that its kernels share. Later kernels get new ones.
  virtual void renew_workspace() {}

 protected:
  void wait_for_work() final { finish(); }
  void release_buffers() noexcept override { drop_attachments(); }

 private:
  [[noreturn]] void throw_runs_no_kernels() const;
};

}  // namespace weft::impl
