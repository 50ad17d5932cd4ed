#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>
#include <vector>
#include <weft/Base/Fork.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Process/KernelNames.hpp>

namespace weft::impl {
namespace {

int bracket_step(char c) { return c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0; }

// Without template arguments and parameters. A name whose brackets do not pair, as an operator's, stays whole.
std::string without_brackets(std::string_view name) {
  std::string bare;
  int depth = 0;
  for (const char c : name) {
    if (depth == 0 && bracket_step(c) == 0) bare += c;
    depth += bracket_step(c);
  }
  if (depth != 0) return std::string(name);
  for (const std::string_view qualifier : {" const", "::operator::"})
    for (std::size_t at = 0; (at = bare.find(qualifier)) != std::string::npos;)
      bare.replace(at, qualifier.size(), qualifier.back() == ':' ? "::" : "");
  return bare.erase(0, bare.find_first_not_of(':'));
}

// On the host, nvcc's lambda is a wrapper whose name has every captured type. Its tag ends with the enclosing function
// and the lambda's number.
std::string without_nvcc_wrapper(const std::string& name) {
  constexpr std::string_view tag = "__nv_dl_tag<";
  if (!name.starts_with("__nv_") || name.find(tag) == std::string::npos) return name;
  std::vector<std::string> arguments(1);
  int depth = 0;
  for (const char c : name.substr(name.find(tag) + tag.size())) {
    depth += bracket_step(c);
    if (depth < 0) break;
    if (depth == 0 && c == ',') arguments.emplace_back();
    else arguments.back() += c;
  }
  if (arguments.size() != 3) return name;
  std::string function = arguments[1].substr(arguments[1].find('&') + 1);
  if (function.starts_with('(') && function.ends_with(')') && !function.starts_with("(anonymous"))
    function = function.substr(1, function.size() - 2);
  function = without_brackets(function);
  function = function.substr(function.rfind(' ') + 1);  // a template's name has its return type
  return function.erase(0, function.find_first_not_of(':')) + "::{lambda#" +
         std::to_string(std::strtol(arguments[2].c_str(), nullptr, 10)) + '}';
}

std::string demangled(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                    std::free);
  return without_nvcc_wrapper(name ? name.get() : type.name());
}

// Short template arguments stay, since they tell the instances of a functor apart.
std::string shortened(const std::type_info& type) {
  constexpr std::size_t longest = 60;
  const std::string name = demangled(type);
  return name.size() <= longest && name.find('(') == std::string::npos ? name : without_brackets(name);
}

std::string readable_name(const std::type_info* functor, const std::type_info* tag, const CallSite& site) {
  std::string name = functor != nullptr ? shortened(*functor) : "";
  if (tag != nullptr) name += '/' + shortened(*tag);
  if (site.file == nullptr) return name;

  const std::string caller = without_brackets(site.function);
  // The line tells a function's own lambdas apart. clang numbers some of them after a dollar sign.
  const std::string scope = name.substr(0, std::min(name.find("::{lambda"), name.find("::$_")));
  const bool is_own_lambda =
      scope != name && (scope == caller || scope.ends_with("::" + caller) || caller == "operator");
  if (is_own_lambda) name = scope;
  else name += name.empty() ? caller : " in " + caller;
  const std::string_view path = site.file;
  return name.append(" (").append(path.substr(path.rfind('/') + 1)).append(':' + std::to_string(site.line) + ')');
}

struct KnownKernels {
  std::mutex mutex;
  std::map<std::tuple<int, const void*, const void*, const void*>, std::pair<std::string, std::string>> names;
  std::map<std::string, std::vector<std::string>> types_by_name;
};

KnownKernels& known_kernels() {
  static NeverDestroyed<KnownKernels> one;
  return *one;
}

std::mutex& known_kernels_mutex() { return known_kernels().mutex; }
[[maybe_unused]] const bool known_kernels_outlive_forks = hold_across_forks<known_kernels_mutex>();

KernelNames names_at(const std::type_info* functor, const std::type_info* tag, const CallSite& site) noexcept try {
  const std::lock_guard lock(known_kernels_mutex());
  auto& names = known_kernels().names[{site.line, functor, tag, site.file}];
  if (names.first.empty()) {
    std::string types = functor != nullptr ? demangled(*functor) : "(unlabelled)";
    if (tag != nullptr) types += '/' + demangled(*tag);
    // The instances of a template share a line.
    std::string name = readable_name(functor, tag, site);
    std::vector<std::string>& namesakes = known_kernels().types_by_name[name];
    const auto place = static_cast<std::size_t>(std::ranges::find(namesakes, types) - namesakes.begin());
    if (place == namesakes.size()) namesakes.push_back(types);
    if (place > 0) name += " #" + std::to_string(place + 1);
    names = {std::move(types), std::move(name)};
  }
  return {names.first, names.second};
} catch (const std::bad_alloc&) {
  return {functor != nullptr ? functor->name() : "(unlabelled)", {}};
}

constinit thread_local CallSite kept_site;
constinit thread_local const std::type_info* functor_at_kept_site = nullptr;

}  // namespace

void keep_call_site(CallSite site, const std::type_info* functor) noexcept {
  kept_site = site;
  functor_at_kept_site = functor;
}

KernelNames take_kernel_names(const std::type_info* functor, const std::type_info* tag) noexcept {
  const CallSite site = std::exchange(kept_site, {});
  return names_at(functor, tag, functor == functor_at_kept_site ? site : CallSite());
}

std::string_view label_from_types(const std::type_info* functor) noexcept {
  return names_at(functor, nullptr, {}).types;
}

}  // namespace weft::impl
