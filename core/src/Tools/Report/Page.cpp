#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <weft/Base/LabelText.hpp>
#include <weft/Tools/Report/Page.hpp>
#include <weft/Tools/Units.hpp>

namespace weft::impl {
namespace {

// The build makes page.css and page.js into `page_style` and `page_script`.
#include <weft/PageAssets.inc>

std::string html_text(std::string_view text) {
  constexpr std::size_t longest = 2000;
  std::string printable, out;
  append_printable(printable, text.substr(0, longest));
  for (const char c : printable) {
    if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'') out += formatted("&#%d;", c);
    else out += c;
  }
  return text.size() > longest ? out + "…" : out;
}

std::string element(const std::string& tag, std::string_view text) {
  return '<' + tag + '>' + html_text(text) + "</" + tag + ">\n";
}

void append_advice(std::string& out, const RankedAdvice& advice) {
  out += "<section id=advice><h2>Advice</h2>\n";
  out += advice.by_subject.empty() ? "<p>Nothing to change.</p>\n" : "<ol>\n";
  for (const std::vector<Advice>& group : advice.by_subject) {
    out += "<li>" + element("h3", group[0].subject);
    for (const Advice& each : group) {
      out += "<dl><dt>Problem</dt>" + element("dd", each.problem);
      if (!each.view.empty()) out += "<dt>View</dt>" + element("dd", each.view);
      out +=
          "<dt>Evidence</dt>" + element("dd", each.evidence) + "<dt>Change</dt>" + element("dd", each.change) + "</dl>";
    }
    out += "</li>\n";
  }
  if (!advice.by_subject.empty()) out += "</ol>\n";
  if (advice.subjects_left_out > 0)
    out += formatted("<p>And %zu more, which cost less.</p>\n", advice.subjects_left_out);
  out += "</section>\n";
}

// The label comes first here, with a bar for the row's share.
void append_html_table(std::string& out, const ProfileSummary::Table& table) {
  out += "<section>" + element("h2", table.title) + "<div class=wide><table><tr><th>label</th><th></th>";
  for (std::size_t k = 0; k + 1 < table.headings.size(); ++k) out += element("th", table.headings[k]);
  for (const ProfileSummary::Row& row : table.rows) {
    out += formatted("<tr><td style='--depth:%d'>", std::min(row.depth, 20)) + html_text(row.cells.back()) +
           formatted("</td><td><div class=share style='width:%d%%'></div></td>",
                     static_cast<int>(100 * std::min(row.share, 1.0)));
    for (std::size_t k = 0; k + 1 < row.cells.size(); ++k) out += element("td", row.cells[k]);
  }
  out += "</table></div>" + (table.rest.empty() ? "" : element("p", table.rest)) + "</section>\n";
}

// Returns the system's error number, or 0.
int write_file(const std::string& path, std::string_view text) noexcept {
  std::FILE* const file = std::fopen(path.c_str(), "we");
  if (file == nullptr) return errno;
  const int error = std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : errno;
  return std::fclose(file) != 0 && error == 0 ? errno : error;
}

}  // namespace

std::string page_of(const PageContents& contents) {
  std::string out =
      "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
      "<meta http-equiv=Content-Security-Policy "
      "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<meta name=viewport content='width=device-width, initial-scale=1'>\n";
  out += element("title", "Weft report: " + std::string(contents.program));
  out.append("<style>\n").append(page_style).append("</style>\n<header>") += element("h1", contents.program);
  for (const std::string& fact : contents.facts) out += element("span", fact);
  out += "</header>\n";
  append_advice(out, contents.advice);
  out +=
      "<section id=history><h2>Timeline and memory</h2>\n"
      "<p id=controls><span id=legend></span><span>Drag to zoom. <button id=whole>Whole run</button></span></p>\n"
      "<canvas id=charts></canvas><div id=tip hidden></div><noscript>The charts need "
      "JavaScript.</noscript></section>\n";
  for (const ProfileSummary::Table& table : contents.tables) append_html_table(out, table);

  // Only a label can hold a "<", and no other character ends a script.
  out += "<script type=application/json id=data>";
  for (const char c : contents.history) out += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return out.append("</script>\n<script>\n").append(page_script).append("</script>\n");
}

void save_page(const std::string& path, std::string_view page) noexcept {
  // A limit on a file's size, or a pipe with no reader, would end the program.
  sigset_t fatal, before;
  sigemptyset(&fatal);
  sigaddset(&fatal, SIGXFSZ);
  sigaddset(&fatal, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &fatal, &before);
  const int error = write_file(path, page);
  const timespec at_once{};
  if (error == EFBIG || error == EPIPE) sigtimedwait(&fatal, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);

  if (error == 0) std::fprintf(stderr, "weft: the report is in \"%s\"\n", path.c_str());
  else
    std::fprintf(
        stderr, "weft: warning: the report cannot be written to \"%s\": %s; name another file with WEFT_PROFILE_FILE\n",
        path.c_str(), std::strerror(error));
}

}  // namespace weft::impl
