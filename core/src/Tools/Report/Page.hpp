// The report: one page of HTML that needs nothing else.
#pragma once

#include <string>
#include <string_view>
#include <vector>
#include <weft/Tools/Advice/Advice.hpp>
#include <weft/Tools/ProfileSummary.hpp>

namespace weft::impl {

struct PageContents {
  std::string_view program;
  std::vector<std::string> facts;  // about the run
  const RankedAdvice& advice;
  std::vector<ProfileSummary::Table> tables;
  std::string history;  // from History::json
};

std::string page_of(const PageContents& contents);

// Says where the page is, or else warns why it is not.
void save_page(const std::string& path, std::string_view page) noexcept;

}  // namespace weft::impl
