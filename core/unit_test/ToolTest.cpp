#include "Support.hpp"

namespace weft::test {

// Writes down each hook while it exists.
class Recorder : public Tool {
 public:
  Recorder() { set_tool(this); }
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() override { set_tool(nullptr); }

  std::vector<std::string> take() { return std::exchange(log_, {}); }

 private:
  static std::string describe(const MemoryInfo& memory) {
    return std::string(memory.label) + ' ' + memory.space + ' ' + std::to_string(memory.bytes);
  }

  void push_region(std::string_view label) noexcept override { log_.push_back("push " + std::string(label)); }
  void pop_region() noexcept override { log_.emplace_back("pop"); }
  std::uint64_t begin(const ActivityInfo& info) noexcept override {
    const char* const kinds[] = {"for ", "reduce ", "scan ", "fence "};
    log_.push_back(kinds[static_cast<int>(info.activity)] + std::string(info.label) + ' ' +
                   (info.instance.space != nullptr ? info.instance.space : "all"));
    return log_.size();
  }
  void end(Activity /*activity*/, std::uint64_t token) noexcept override {
    log_.push_back("end " + std::to_string(token));
  }
  void allocated(const MemoryInfo& memory) noexcept override { log_.push_back("new " + describe(memory)); }
  void deallocated(const MemoryInfo& memory) noexcept override { log_.push_back("delete " + describe(memory)); }
  void begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& /*on*/) noexcept override {
    log_.push_back("copy " + describe(to) + " from " + describe(from));
  }
  void end_copy() noexcept override { log_.emplace_back("copied"); }

  std::vector<std::string> log_;
};

using Log = std::vector<std::string>;

WEFT_TEST(Tool, SeesRegionsKernelsAndFences) {
  const std::string space = Space::name();
  const RangePolicy<Space> policy(0, 5);
  int result = 0;
  Recorder recorder;
  {
    const ScopedRegion region("step \"1\"\n");
    parallel_for("a", policy, WEFT_LAMBDA(int){});
    parallel_reduce("b", policy, WEFT_LAMBDA(int, int&){}, result);
    parallel_scan("c", policy, WEFT_LAMBDA(int, int&, bool){});
    Space().fence("d");
    fence("e");
  }
  EXPECT_EQ(recorder.take(),
            (Log{"push step \"1\"\n", "for a " + space, "end 2", "reduce b " + space, "end 4", "scan c " + space,
                 "end 6", "fence d " + space, "end 8", "fence e all", "end 10", "pop"}));
}

// Keeps what it was last told of a kernel.
struct LastKernel : Tool {
  LastKernel() { set_tool(this); }
  LastKernel(const LastKernel&) = delete;
  LastKernel& operator=(const LastKernel&) = delete;
  ~LastKernel() override { set_tool(nullptr); }

  std::uint64_t begin(const ActivityInfo& info) noexcept override {
    label = info.label;
    name = info.name();
    range = info.range;
    return 0;
  }

  std::string label, name;
  KernelRange range;
};

struct ToolTag {};

struct AnyBody {
  template <class... Arguments>
  WEFT_FUNCTION void operator()(const Arguments&... /*arguments*/) const {}
};

WEFT_TEST(Tool, SeesTheRange) {
  using Numbers = std::vector<std::int64_t>;
  const LastKernel last;
  const KernelRange& range = last.range;
  parallel_for(RangePolicy<Space>(-3, 4), WEFT_LAMBDA(int){});
  EXPECT_EQ((Numbers{range.rank, range.begin[0], range.end[0], range.team_size}), (Numbers{1, -3, 4, 0}));
  parallel_for(MDRangePolicy<Space, Rank<2>>({1, 2}, {4, 7}), WEFT_LAMBDA(int, int){});
  EXPECT_EQ((Numbers{range.rank, range.begin[0], range.begin[1], range.end[0], range.end[1]}),
            (Numbers{2, 1, 2, 4, 7}));
  EXPECT_EQ(range.iterations(), 15U);
  parallel_for(TeamPolicy<Space>(5, AUTO, 4), AnyBody());
  EXPECT_EQ((Numbers{range.rank, range.end[0], range.team_size}), (Numbers{1, 5, -1}));
  fence();
  EXPECT_EQ(range.iterations(), 0U);
}

template <class Index>
void dispatch_on_one_line() {
  parallel_for(1, WEFT_LAMBDA(Index){});
}

void dispatch_without_labels(const LastKernel& last) {
  const auto on_line = [](int line) { return " (ToolTest.cpp:" + std::to_string(line) + ')'; };
  const std::string function = "weft::test::dispatch_without_labels";
  const RangePolicy<> policy(0, 1);
  int sum = 0, other = 0;
  parallel_for(1, WEFT_LAMBDA(int){});
  EXPECT_EQ(last.name, function + on_line(__LINE__ - 1));
  EXPECT_TRUE(last.label.starts_with(function) && last.label.size() < 200) << last.label;
  parallel_reduce(policy, WEFT_LAMBDA(int, int&, int&){}, sum, other);
  EXPECT_EQ(last.name, function + on_line(__LINE__ - 1));
  parallel_scan(policy, WEFT_LAMBDA(int, int&, bool){});
  EXPECT_EQ(last.name, function + on_line(__LINE__ - 1));
  parallel_for(RangePolicy<ToolTag>(0, 1), AnyBody());
  EXPECT_EQ(last.name, "weft::test::AnyBody/weft::test::ToolTag in dispatch_without_labels" + on_line(__LINE__ - 1));
  EXPECT_EQ(last.label, "weft::test::AnyBody/weft::test::ToolTag");
  parallel_for("", RangePolicy<ToolTag>(0, 1), AnyBody());
  EXPECT_EQ(last.name, last.label);

  dispatch_on_one_line<int>();
  const std::string first = last.name;
  EXPECT_TRUE(first.starts_with("weft::test::dispatch_on_one_line (ToolTest.cpp:")) << first;
  dispatch_on_one_line<long>();
  EXPECT_EQ(last.name, first + " #2");
}

WEFT_DEFAULT_TEST(Tool, SeesWhereAnUnlabelledKernelIs) { dispatch_without_labels(LastKernel()); }

WEFT_TEST(Tool, SeesAllocationsAndCopies) {
  const std::string memory = Space::memory_space::name();
  const View<double*, HostSpace> source("source", 10);
  Recorder recorder;
  {
    const View<double*, Space> target(view_alloc("target", Space()), 10);
    deep_copy(Space(), target, source);
    deep_copy(Space(), target, 1.0);
  }
  const std::string target = "target " + memory + " 80";
  EXPECT_EQ(recorder.take(),
            (Log{"new " + target, "for weft::View::initialization [target] " + std::string(Space::name()), "end 2",
                 "copy " + target + " from source Host 80", "copied", "copy " + target + " from Scalar Host 8",
                 "copied", "delete " + target}));
}

}  // namespace weft::test
