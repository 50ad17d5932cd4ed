// Gives the fuzzer's entry function inputs that follow the grammar of settings, or nearly do.
#include <iterator>

#include "../properties/Cases.hpp"
#include "SettingsFuzz.hpp"
#include "SettingsModel.hpp"

namespace weft::test::settings {
namespace {

std::string any_value(Case& c, Kind kind) {
  switch (kind) {
    case Kind::on_off: return c.one_of({"true", "yes", "on", "1", "false", "no", "off", "0"});
    case Kind::lanes: return c.one_of({"32", "64", "+064", "48"});
    case Kind::mapping: return c.one_of({"mpi_rank", "mpi-rank", "random"});
    case Kind::outputs:
      return c.one_of({"off", "summary", "trace , nvtx", "nvtx,summary,trace", "advice,report", "trace,", ""});
    case Kind::text: return c.one_of({"", "/Lib/a.so;b.so", "--weft-help", "a=b c", "race,Bounds"});
    default: break;
  }
  std::string number = c.one_of({"", "", "", "", "", "", "", "+", "0", "-", "+-"});
  if (c.one_in(6))
    number +=
        c.one_of({"2147483647", "2147483648", "16777215", "16777216", "18446744073709551615", "18446744073709551616"});
  else number += std::to_string(c.size(100));
  return kind == Kind::size ? number + c.one_of({"", "b", "k", " M", "GiB", "tb", "T"}) : number;
}

std::string in_any_case(Case& c, std::string text) { return c.one_in(4) ? upper_case(std::move(text)) : text; }

std::string any_field(Case& c) {
  if (c.one_in(3))
    return c.one_of({"program", "", "-n", "4", "--", "--weft", "-weft-x", "--kokkos-numa=2", "--weft-help", "--size=3",
                     "--kokkos-help=on", "--weft-help=no", "KOKKOS_PROFILE_LIBRARY= a.so", "KOKKOS_PROFILE_LIBRARY="});
  // Often one of the first few, so that sources compete.
  const auto last = static_cast<std::int64_t>(rules().size()) - 1;
  const auto& [name, rule] = *std::next(rules().begin(), c.one_in(2) ? c.between(0, 2) : c.between(0, last));
  const Kind kind = c.one_in(30) ? static_cast<Kind>(c.between(0, static_cast<int>(Kind::text))) : rule.kind;
  std::string value = c.one_of({"=", "=", "= ", "=\t"});
  value += in_any_case(c, any_value(c, kind));
  value += c.one_of({"", "", " ", "\r\n"});
  if (c.one_in(3)) return upper_case(c.one_of({"weft_", "kokkos_"}) + name) + value;

  std::string flag = c.one_of({"--weft-", "--kokkos-"}) + name;
  if (!c.one_in(4)) std::replace(flag.begin(), flag.end(), '_', '-');
  flag = in_any_case(c, flag);
  return c.one_in(kind == Kind::on_off ? 3 : 30) ? flag : flag + value;
}

void mistype(Case& c, std::string& field) {
  const auto at = static_cast<std::size_t>(c.between(0, static_cast<std::int64_t>(field.size())));
  const auto removed = static_cast<std::size_t>(c.between(0, 1));
  const char typed =
      c.one_in(2) ? c.one_of({'=', '-', '+', ' ', ',', '.', '0', 'b'}) : static_cast<char>(c.between(1, 255));
  field.replace(at, removed, c.one_in(3) ? 0 : 1, typed);
}

}  // namespace

TEST(SettingsProperty, ParsesAsTheManualSays) {
  for_each_case(4000, [](Case& c) {
    std::string input;
    for (std::int64_t fields = c.between(0, 7); fields > 0; --fields) {
      std::string field = any_field(c);
      if (c.one_in(10)) mistype(c, field);
      c.note(testing::PrintToString(field));
      input += field + '\0';
    }
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
  });
}

}  // namespace weft::test::settings
