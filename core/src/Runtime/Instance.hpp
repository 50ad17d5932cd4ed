#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Runtime/Shape.hpp>

namespace weft::impl {

class Queue;

// A hint of which stream's work a device starts first.
enum class Priority : std::uint8_t { low, normal, high };

// Something that an instance owns for a layer above it, such as a library's handle.
class Attachment {
 public:
  Attachment() = default;
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  virtual ~Attachment() = default;

 private:
  friend class Instance;
  // Otherwise a forked child makes its own, since this one may count on the parent's threads or be locked by one.
  virtual bool serves_forked_children() const { return false; }
  bool is_usable() const;

  int forks_before_ = 0;
  const void* attachment_key_ = nullptr;
  Attachment* older_attachment_ = nullptr;
};

// What every back end's Internal offers: one queue of ordered work, behind an execution-space instance.
class Instance : public SharedRecord {
 public:
  Instance(const char* space_name, bool is_gpu, bool is_capturing = false);
  ~Instance() override { drop_attachments(); }

  const char* space_name() const { return space_name_; }
  bool is_gpu() const { return is_gpu_; }
  // Whether its work goes into a vendor's graph instead of running.
  bool is_capturing() const { return is_capturing_; }
  // Unique in the process.
  std::uint32_t id() const { return id_; }

  void wait();
  // `wait`, reported to the tool.
  void fence(std::string_view label);

  // The instance's one T, made on first use as T(instance). It is destroyed once the instance's work is done and
  // before its stream is, at the latest by `finalize`.
  template <class T>
  T& attachment() {
    static char key;
    return static_cast<T&>(attachment(&key, [](Instance& self) -> Attachment* { return new T(self); }));
  }
  static void drop_all_attachments() noexcept;

  virtual int device_number() const { return 0; }
  virtual int concurrency() const = 0;
  virtual void print_configuration(std::ostream& out) const = 0;
  // A new instance on the same processor, for the caller to own. A GPU ignores `threads`.
  virtual Instance* new_sibling(int threads) = 0;
  // The driver's stream that is ordered with this instance's work. A host instance gets one when first asked.
  virtual Queue& queue(Priority if_new) = 0;

  // These move words of 1, 2, 4, 8 or 16 bytes, in order with the instance's other work. The instance must be able
  // to reach the memory, except that a GPU makes a contiguous copy between any two kinds.
  virtual void copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) = 0;
  virtual void fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) = 0;
  virtual void zero(void* to, std::size_t bytes) = 0;

 protected:
  virtual void wait_for_work() = 0;
  void drop_attachments() noexcept;

 private:
  Attachment& attachment(const void* key, Attachment* (*make)(Instance&));

  const char* space_name_;
  bool is_gpu_;
  bool is_capturing_;
  std::uint32_t id_;
  Attachment* newest_attachment_ = nullptr;
};

// The execution space object for an instance of its back end.
template <class Space>
Space space_of(Instance& instance) {
  return &instance == &Space().impl_internal() ? Space() : Space(SharedHandle::share(instance));
}

}  // namespace weft::impl
