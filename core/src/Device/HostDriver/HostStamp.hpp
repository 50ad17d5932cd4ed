#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

// A TimeStamp of a driver whose streams run on the host's threads.
class HostStamp {
 public:
  static HostStamp& of(TimeStamp stamp) { return *static_cast<HostStamp*>(stamp.handle); }

  // Returns the task that makes it happen, which may outlive the stamp.
  auto renew() {
    nanoseconds_ = std::make_shared<std::atomic<std::int64_t>>(0);
    return [time = nanoseconds_] {
      *time = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    };
  }

  std::optional<std::int64_t> nanoseconds_since(const HostStamp& first) const {
    const std::int64_t from = *first.nanoseconds_, to = *nanoseconds_;
    return from != 0 && to != 0 ? std::optional(to - from) : std::nullopt;
  }

 private:
  std::shared_ptr<std::atomic<std::int64_t>> nanoseconds_;  // 0 until it happens
};

}  // namespace weft::impl
