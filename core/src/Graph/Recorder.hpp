// The library's side of Recording.hpp.
#pragma once

#include <memory>
#include <string>
#include <vector>
#include <weft/Graph/Recording.hpp>

namespace weft::impl {

// A call with copies of its arguments.
class RecordedCall {
 public:
  RecordedCall(const CallType& type, std::string_view label, const Operands& operands, Replay replay);

  void run(Internal& instance) const;

  const CallType& type() const { return *type_; }
  const std::string& label() const { return label_; }
  bool can_be_captured() const { return replay_ == Replay::captured; }

  const void* functor() const { return functor_.get(); }
  void set_functor(const void* functor) { functor_ = copy_of(type_->functor, functor); }

 private:
  std::shared_ptr<void> copy_of(const OperandType& type, const void* object) const;

  const CallType* type_;
  std::string label_;
  Replay replay_;
  std::shared_ptr<void> work_, functor_, reduction_;
};

// What recorded work goes on using. Each element releases its part when it is destroyed.
using Holdings = std::vector<std::shared_ptr<void>>;

// While one lives, its thread records. It throws if the thread has one already.
class Recorder {
 public:
  // With a null `instance`, no call is recorded: the thread is making them into a vendor's graph.
  Recorder(const Internal* recorded, bool may_write_variables);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Call before keeping what was recorded. It throws std::bad_alloc if that may use something that has been released.
  void require_unspoilt() const;

  const Internal* const instance;
  const bool allows_variables;
  std::vector<RecordedCall> calls;
  Holdings holdings;

 private:
  friend void spoil_graph() noexcept;

  bool is_spoilt_ = false;
};

}  // namespace weft::impl
