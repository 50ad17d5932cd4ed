#include <sys/resource.h>

#include <cstdlib>
#include <filesystem>
#include <weft/Tools/Report/History.hpp>
#include <weft/Tools/Report/Page.hpp>

#include "ProfileFiles.hpp"

namespace weft::test::report {

constexpr std::string_view hostile = "</script><!--<img src=x onerror=\"document.title='run'\">&amp;\xff";

struct Quiet {
  WEFT_FUNCTION void operator()(int /*i*/) const {}
};

WEFT_PROCESS_TEST(Report, GoesBesideTheTraceWhereTheProgramBegan) {
  const std::filesystem::path stem = own_file_stem();
  std::filesystem::current_path(stem.parent_path());
  setenv("OMPI_COMM_WORLD_RANK", "3", 1);
  initialize(
      InitializationSettings().set_profile(" Report, trace").set_profile_file(stem.filename().string() + ".HTML"));
  std::filesystem::current_path("/");
  {
    const ScopedRegion region(hostile);
    const View<int*> view(std::string(hostile), 1000);
    parallel_for(hostile, 10, Quiet());
    for (int k = 0; k < 200; ++k) fence(hostile);
  }
  finalize();

  EXPECT_TRUE(take_file(stem.string() + ".3.json").starts_with("["));
  const std::string page = take_file(stem.string() + ".3.HTML");
  EXPECT_EQ(
      occurrences(page, "<img") + occurrences(page, "<!--") + occurrences(page, "\xff") + occurrences(page, "://"), 0U);
  EXPECT_EQ(occurrences(page, "</script>"), 2U);
  for (const char* part : {"of rank 3</h1>", "nothing to wait for", "<h2>Kernels", "high-water mark 4000 bytes"})
    EXPECT_EQ(occurrences(page, part), 1U) << part;
  // A region, a kernel, a fence and its advice, and a View and its initialisation.
  EXPECT_EQ(occurrences(page, "&#60;img"), 6U);
}

TEST(Report, ThatCannotBeWrittenGivesOneWarning) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [](const std::string& path, rlim_t most_bytes) {
    const rlimit limit{most_bytes, most_bytes};
    initialize(InitializationSettings().set_profile("report").set_profile_file(path));
    parallel_for("the kernel", 1, Quiet());
    if (most_bytes > 0) setrlimit(RLIMIT_FSIZE, &limit);
    finalize();
    if (most_bytes > 0) std::remove(path.c_str());
    std::exit(3);
  };
  const auto warning = [](const std::string& cause) {
    return "^weft: warning: the report cannot be written[^\n]*" + cause + "[^\n]*\n$";
  };
  EXPECT_EXIT(run(own_file_stem() + "/no/report.html", 0), testing::ExitedWithCode(3), warning("No such file"));
  EXPECT_EXIT(run("/dev/full", 0), testing::ExitedWithCode(3), warning("No space"));
  EXPECT_EXIT(run(own_file_stem(), 4000), testing::ExitedWithCode(3), warning("too large"));
}

constexpr impl::Nanoseconds long_run = 4'000'000'000;

// A million launches and allocations in the first half, and one kernel in the second.
std::string long_history() {
  impl::History history(0);
  impl::Span span;
  span.kind = impl::SpanKind::parallel_for;
  span.instance.space = "Serial";
  span.label = "step";
  for (impl::Nanoseconds k = 0; k < 1'000'000; ++k) {
    span.start = 2000 * k;
    span.end = span.start + 1000;
    history.add(span);
    history.add_memory_in_use("Host", k == 123456 ? 7777777 : k % 2, span.start);
  }
  span.label = hostile;
  span.start = long_run / 2;
  span.end = long_run;
  history.add(span);
  return history.json(long_run);
}

TEST(Report, KeepsLittleOfAMillionLaunches) {
  const std::string json = long_history();
  EXPECT_LT(occurrences(json, "],["), impl::History::most_bars + impl::History::most_levels);
  EXPECT_GT(occurrences(json, "],["), impl::History::most_bars / 4);
  EXPECT_EQ(occurrences(json, ",7777777,"), 1U);
}

#ifdef WEFT_TEST_BROWSER
// Points at the last kernel, zooms, and writes what it finds into the page.
constexpr std::string_view probe = R"js(<script>
const at = (type, share) => canvas.dispatchEvent(new PointerEvent(type, {bubbles: true,
  clientX: canvas.getBoundingClientRect().left + left + share * plotWidth(),
  clientY: canvas.getBoundingClientRect().top + axisHeight + 10}));
at("pointermove", 0.75);
const found = [tip.textContent.startsWith("<\/script><\!--<img src=x") && tip.children.length === 0,
               tracks[0].items.reduce((sum, bar) => sum + bar[4], 0),
               pen.getImageData(canvas.width - 3, (axisHeight + 4) * devicePixelRatio, 1, 1).data.join(" "),
               document.images.length, document.title];
at("pointerdown", 0.25), at("pointermove", 0.5), at("pointerup", 0.5);
found.push(shown.map(time => Math.round(time / 1e9)).join(" "));
document.body.append("Found: " + found.join("; ") + ".");
</script>)js";

TEST(Report, OpensInABrowser) {
  const std::string stem = own_file_stem();
  const impl::RankedAdvice advice({{std::string(hostile), "slow", "", std::string(hostile), "hurry", 1}});
  impl::save_page(stem + ".html", impl::page_of({"program", {}, advice, {}, long_history()}).append(probe));
  // It will not start as root with its sandbox.
  const std::string command = std::string("'" WEFT_TEST_BROWSER "'") + (geteuid() == 0 ? " --no-sandbox" : "") +
                              " --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
                              "--disable-component-update --disable-sync --dump-dom --user-data-dir='" +
                              stem + "' 'file://" + stem + ".html' >'" + stem + ".txt' 2>/dev/null";
  EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
  take_file(stem + ".html");
  std::error_code ignored;
  std::filesystem::remove_all(stem, ignored);
  const std::string page = take_file(stem + ".txt");
  const std::size_t found = page.rfind("Found: ");
  ASSERT_NE(found, std::string::npos);
  EXPECT_EQ(page.substr(found, page.find('.', found) - found),
            "Found: true; 1000001; 43 108 176 255; 0; Weft report: program; 1 2");
}
#endif

}  // namespace weft::test::report
