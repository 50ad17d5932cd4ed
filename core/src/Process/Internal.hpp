#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Process/Shape.hpp>

namespace weft::impl {

class OpenStream;

// A hint of which stream's work a device starts first.
enum class Priority : std::uint8_t { low, normal, high };

// Whose stream an instance is. A build has at most one GPU back end.
enum class InternalKind : std::uint8_t { serial, openmp, gpu, plugin };

// Something that an instance owns for a layer above it, such as a library's handle.
class Attachment {
 public:
  Attachment() = default;
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  virtual ~Attachment() = default;

 private:
  friend class Internal;
  // Otherwise a forked child makes its own, since this one may count on the parent's threads or be locked by one.
  virtual bool serves_forked_children() const { return false; }
  bool is_usable() const;

  int forks_before_ = 0;
  const void* attachment_key_ = nullptr;
  Attachment* older_attachment_ = nullptr;
};

// What every back end's Internal offers: one queue of ordered work, behind an execution-space instance.
class Internal : public SharedRecord {
 public:
  Internal(InternalKind kind, const char* space_name, bool is_capturing = false);
  ~Internal() override { drop_attachments(); }

  const char* space_name() const { return space_name_; }
  InternalKind kind() const { return kind_; }
  // A plug-in's device counts as one.
  bool is_gpu() const { return kind_ >= InternalKind::gpu; }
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
    return static_cast<T&>(attachment(&key, [](Internal& self) -> Attachment* { return new T(self); }));
  }
  static void drop_all_attachments() noexcept;

  virtual int device_number() const { return 0; }
  virtual int concurrency() const = 0;
  virtual void print_configuration(std::ostream& out) const = 0;
  // A new instance on the same processor, for the caller to own. A GPU ignores `threads`.
  virtual Internal* new_sibling(int threads) = 0;
  // The driver's stream that is ordered with this instance's work. A host instance gets one when first asked.
  virtual OpenStream& open_stream(Priority if_new) = 0;

  // These move words of 1, 2, 4, 8 or 16 bytes, in order with the instance's other work. The instance must be able
  // to reach the memory, except that a GPU makes a contiguous copy between any two kinds.
  virtual void copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) = 0;
  virtual void fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) = 0;
  virtual void zero(void* to, std::size_t bytes) = 0;

 protected:
  virtual void wait_for_work() = 0;
  void drop_attachments() noexcept;

 private:
  Attachment& attachment(const void* key, Attachment* (*make)(Internal&));

  const char* space_name_;
  InternalKind kind_;
  bool is_capturing_;
  std::uint32_t id_;
  Attachment* newest_attachment_ = nullptr;
};

// The execution space object for an instance of its back end.
template <class Space>
Space space_of(Internal& instance) {
  return &instance == &Space().impl_internal() ? Space() : Space(SharedHandle::share(instance));
}

}  // namespace weft::impl
