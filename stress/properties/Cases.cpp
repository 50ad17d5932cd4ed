#include "Cases.hpp"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <weft/Settings/SettingsParser.hpp>

namespace weft::test {
namespace {

std::uint64_t number_from_environment(const std::string& name, std::uint64_t least, std::uint64_t otherwise) {
  const char* const given = std::getenv(name.c_str());
  const std::string text = impl::folded(given == nullptr ? "" : given);
  if (text.empty()) return otherwise;
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data() + (text[0] == '+' ? 1 : 0), end, value);
  if (error == std::errc() && rest == end && value >= least) return value;
  throw std::invalid_argument("the environment variable " + name + " is \"" + given +
                              "\", but must be a whole number from " + std::to_string(least) + " to 2^64 - 1");
}

std::string how_to_repeat(std::uint64_t seed) {
  std::string text = "The case with seed " + std::to_string(seed) + " failed. To run it alone:\n  ";
  for (const std::string name : {"WEFT_NUM_THREADS", "WEFT_SIM_LANES", "WEFT_SIM_SEED"})
    if (const char* const value = std::getenv(name.c_str())) text.append(name).append("=").append(value).append(" ");
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  return text + "WEFT_TEST_SEED=" + std::to_string(seed) +
         " WEFT_TEST_CASES=1 weft_property_tests --gtest_filter=" + test.test_suite_name() + '.' + test.name() + '\n';
}

// Says which case was running if the program dies, as it does when Sim finds a mistake. A signal that already has a
// handler, such as a sanitizer's, keeps it.
class LastWords {
 public:
  explicit LastWords(std::string text) : text_(std::move(text)) {
    data_ = text_.data();
    size_ = text_.size();
    replace(SIG_DFL, say);
  }
  LastWords(const LastWords&) = delete;
  ~LastWords() { replace(say, SIG_DFL); }

 private:
  static void replace(void (*old)(int), void (*handler)(int)) {
    for (const int number : {SIGABRT, SIGSEGV, SIGFPE, SIGINT, SIGTERM})
      if (struct sigaction now = {}; sigaction(number, nullptr, &now) == 0 && now.sa_handler == old)
        std::signal(number, handler);
  }

  // Sim would take its reads for a kernel's.
  __attribute__((no_sanitize_thread)) static void say(int number) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, data_, size_);
    std::signal(number, SIG_DFL);
    std::raise(number);
  }

  static inline const char* data_ = nullptr;
  static inline std::size_t size_ = 0;
  std::string text_;
};

}  // namespace

// SplitMix64.
std::uint64_t Case::bits() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
  return mixed ^ mixed >> 31;
}

std::int64_t Case::between(std::int64_t least, std::int64_t most) {
  return least + static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(most - least + 1));
}

std::int64_t Case::size(std::int64_t most) {
  const std::int64_t power = std::int64_t{1} << between(0, std::bit_width(static_cast<std::uint64_t>(most)));
  return one_in(3) ? std::min(most, power / 2 + between(power > 1 ? -1 : 0, 1)) : between(0, std::min(most, power));
}

Numbers Case::extents(int rank, std::int64_t most_points) {
  Numbers sides(rank, 1);
  // Either one side takes what it likes and leaves the rest to the next, or all grow together.
  if (one_in(2)) {
    for (const std::int64_t d : permutation(rank))
      most_points /= sides[d] = std::max<std::int64_t>(1, size(most_points));
  } else if (rank > 0) {
    const std::int64_t wanted = size(most_points);
    for (std::int64_t points = 1;;) {
      std::int64_t& side = sides[between(0, rank - 1)];
      points += points / side;
      if (points > wanted) break;
      ++side;
    }
  }
  if (rank > 0 && one_in(12)) sides[between(0, rank - 1)] = 0;
  return sides;
}

Numbers Case::permutation(int count) {
  Numbers order(count);
  std::iota(order.begin(), order.end(), 0);
  for (int k = count - 1; k > 0; --k) std::swap(order[k], order[between(0, k)]);
  return order;
}

std::uint64_t Case::start(std::int64_t count, std::int64_t lowest, std::uint64_t highest) {
  __extension__ using Wide = __int128;
  const Wide last_start = Wide{highest} - count;
  const Wide landmark = one_of<Wide>({0, 0, 0, lowest, last_start, -(Wide{1} << 31), Wide{1} << 31, Wide{1} << 32,
                                      Wide{1} << 63, lowest + Wide{bits()} % (last_start - lowest + 1)});
  const Wide nearby = one_in(2) ? landmark : landmark + between(-count - 2, 2);
  return static_cast<std::uint64_t>(std::clamp<Wide>(nearby, lowest, last_start));
}

void Case::note(std::string_view text) { description_.append("  ").append(text).append("\n"); }

void Case::note(std::string_view name, const Numbers& values) {
  std::string text = std::string(name) + ':';
  for (const std::int64_t value : values) text += ' ' + std::to_string(value);
  note(text);
}

std::int64_t Case::noted(std::string_view name, std::int64_t value) {
  note(name, {value});
  return value;
}

void for_each_case(int usual_count, Property property) {
  const std::uint64_t first_seed = number_from_environment("WEFT_TEST_SEED", 0, 1);
  const std::uint64_t count = number_from_environment("WEFT_TEST_CASES", 1, usual_count);
  std::uint64_t tried = 0;
  while (tried < count && !testing::Test::HasFailure()) {
    const std::uint64_t seed = first_seed + tried++;
    const LastWords last_words(how_to_repeat(seed));
    Case c(seed);
    try {
      property(c);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what() << '\n' << c.description() << how_to_repeat(seed);
    }
  }
  testing::Test::RecordProperty("first_seed", std::to_string(first_seed));
  testing::Test::RecordProperty("cases", std::to_string(tried));
  std::printf("[  CASES   ] %s, from seed %s\n", std::to_string(tried).c_str(), std::to_string(first_seed).c_str());
}

void require_equal(std::string_view what, const Numbers& found, const Numbers& expected) {
  if (found == expected) return;
  const auto [wrong, right] = std::mismatch(found.begin(), found.end(), expected.begin(), expected.end());
  throw std::logic_error(std::string(what) + ": number " + std::to_string(wrong - found.begin()) + " of " +
                         std::to_string(expected.size()) + " is " +
                         (wrong == found.end() ? "missing" : std::to_string(*wrong)) + ", and should be " +
                         (right == expected.end() ? "missing" : std::to_string(*right)));
}

Numbers each_visited_once(std::int64_t count) {
  Numbers visits(count + 1, 1);
  visits.back() = 0;
  return visits;
}

}  // namespace weft::test
