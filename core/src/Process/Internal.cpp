#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Process/Internal.hpp>
#include <weft/Process/RecordingHooks.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {
namespace {

std::atomic<std::uint32_t> instances_made{0};

struct InstancesWithAttachments {
  std::recursive_mutex mutex;  // an attachment may use another
  std::set<Internal*> all;
};

InstancesWithAttachments& instances_with_attachments() {
  static NeverDestroyed<InstancesWithAttachments> one;
  return *one;
}

// Another thread may have been changing it.
void forget_parents_instances() { std::construct_at(&instances_with_attachments()); }

}  // namespace

bool Attachment::is_usable() const { return forks_before_ == forks_since_start || serves_forked_children(); }

Internal::Internal(InternalKind kind, const char* space_name, bool is_capturing)
    : space_name_(space_name), kind_(kind), is_capturing_(is_capturing), id_(++instances_made) {}

void Internal::wait() {
  refuse_if_recording(*this, "waiting for the instance");
  wait_for_work();
}

void Internal::fence(std::string_view label) {
  const ToolScope scope(Activity::fence, label, this);
  try {
    wait();
  } catch (const Error&) {
    rethrow_during("waiting at the fence", label);
  }
}

Attachment& Internal::attachment(const void* key, Attachment* (*make)(Internal&)) {
  const std::atomic_ref newest(newest_attachment_);
  const auto find = [&] {
    Attachment* each = newest.load(std::memory_order_acquire);
    while (each != nullptr && (each->attachment_key_ != key || !each->is_usable())) each = each->older_attachment_;
    return each;
  };
  if (Attachment* const known = find()) return *known;
  [[maybe_unused]] static const bool outlives_forks = call_around_forks(nullptr, nullptr, forget_parents_instances);
  const std::lock_guard lock(instances_with_attachments().mutex);
  if (Attachment* const known = find()) return *known;
  instances_with_attachments().all.insert(this);
  Attachment* const made = make(*this);
  made->attachment_key_ = key;
  made->forks_before_ = forks_since_start;
  made->older_attachment_ = newest.load();
  newest.store(made, std::memory_order_release);
  return *made;
}

void Internal::drop_attachments() noexcept {
  if (is_forked() && newest_attachment_ == nullptr) return;
  while (Attachment* const newest = newest_attachment_) {
    newest_attachment_ = newest->older_attachment_;
    if (newest->is_usable()) delete newest;
    else abandon(newest);
  }
  const std::lock_guard lock(instances_with_attachments().mutex);
  instances_with_attachments().all.erase(this);
}

void Internal::drop_all_attachments() noexcept {
  auto& [mutex, all] = instances_with_attachments();
  const std::lock_guard lock(mutex);
  while (!all.empty()) (*all.begin())->drop_attachments();
}

}  // namespace weft::impl
