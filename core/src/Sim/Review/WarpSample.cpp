#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Review/WarpSample.hpp>

namespace weft::impl::sim {
namespace {

constexpr int banks = 32;
constexpr std::size_t bank_bytes = 4, sector_bytes = 32;
constexpr double least_factor = 4;

struct Request {
  std::vector<Address> addresses;  // of its lanes, without repeats among neighbours
  std::size_t stride = 0;          // the usual distance between neighbours
  bool is_regular = false;
  bool has_lanes_walking = false;  // each through a run of its own
};

Request first_request(const Site& site) {
  Request request;
  std::vector<std::ptrdiff_t> steps;
  std::size_t walking = 0;
  for (int lane = 0; lane < lanes_served; ++lane) {
    const Address address = site.first[lane];
    if (address == 0 || (!request.addresses.empty() && address == request.addresses.back())) continue;
    if (!request.addresses.empty()) steps.push_back(static_cast<std::ptrdiff_t>(address - request.addresses.back()));
    request.addresses.push_back(address);
    // The compiler may have unrolled its loop.
    walking += site.second[lane] > address && site.second[lane] - address <= 4 * site.bytes ? 1 : 0;
  }
  if (steps.size() < 7) return {};
  const auto is_most = [&](std::size_t count) { return 4 * count >= 3 * steps.size(); };
  std::ranges::sort(steps);
  const std::ptrdiff_t median = steps[steps.size() / 2];
  request.stride = static_cast<std::size_t>(std::abs(median));
  request.is_regular = is_most(static_cast<std::size_t>(std::ranges::count(steps, median)));
  request.has_lanes_walking = is_most(walking) && steps.front() > 0;
  return request;
}

std::set<Address> units_touched(const Request& request, std::size_t access_bytes, std::size_t unit_bytes) {
  std::set<Address> units;
  for (const Address address : request.addresses)
    for (Address unit = address / unit_bytes; unit * unit_bytes < address + access_bytes; ++unit) units.insert(unit);
  return units;
}

// The dimension whose neighbours are that many bytes apart, or -1.
int dimension_with_stride(const ArrayFacts& array, std::size_t bytes) {
  for (int d = 0; d < array.shape.rank; ++d)
    if (array.shape.extent[d] > 1 && array.shape.stride[d] * array.type.bytes == bytes) return d;
  return -1;
}

const char* ordinal(int dimension) {
  constexpr std::array<const char*, max_rank> names = {"first", "second", "third",   "fourth",
                                                       "fifth", "sixth",  "seventh", "eighth"};
  return names[dimension];
}

std::optional<SlowSite> judge_coalescing(const Site& site, const Request& request) {
  const std::size_t sectors = units_touched(request, site.bytes, sector_bytes).size();
  const std::size_t enough = divide_up(request.addresses.size() * site.bytes, sector_bytes);
  const double factor = static_cast<double>(sectors) / static_cast<double>(enough);
  if (request.stride < sector_bytes || factor < least_factor - 0.5 ||
      !(request.is_regular || request.has_lanes_walking))
    return std::nullopt;

  const ArrayFacts& array = site.array;
  const int along = request.is_regular ? dimension_with_stride(array, request.stride) : -1;
  const int contiguous = dimension_with_stride(array, array.type.bytes);
  Finding finding{
      Problem::strided, 0, array.name,
      concatenate(
          "neighbouring threads are ", request.is_regular ? "" : "about ", request.stride, " bytes apart in ",
          array.name, along >= 0 && array.shape.rank > 1 ? concatenate(", along its ", ordinal(along), " index") : "",
          ", so a warp moves ", sectors * sector_bytes, " bytes to use ", request.addresses.size() * site.bytes),
      ""};
  if (along >= 0 && along == contiguous) {
    finding.change = "keep each member of its struct in a View of its own";
  } else if (along >= 0 && contiguous >= 0) {
    finding.change_of_kernel =
        concatenate("swap the loops or the indices, so that the kernel's own index is the ", ordinal(contiguous),
                    " of ", array.name, ", whose layout other kernels suit");
    finding.change =
        along == 0 ? concatenate("declare ", array.name, " with LayoutLeft, which is the default on a GPU")
        : along == array.shape.rank - 1
            ? concatenate("declare ", array.name, " with LayoutRight, or make its last dimension its first")
            : concatenate("make the ", ordinal(along), " dimension of ", array.name, " its ", ordinal(contiguous));
  } else if (request.has_lanes_walking) {
    finding.change =
        "each thread walks a run of its own: give a run to a team's thread, and its elements to a ThreadVectorRange";
  } else {
    finding.change = concatenate("index ", array.name, " so that neighbouring iterations take neighbouring elements");
  }
  return SlowSite{factor, finding};
}

std::optional<SlowSite> judge_banks(const Site& site, const Request& request) {
  const std::set<Address> words = units_touched(request, site.bytes, bank_bytes);
  std::array<std::size_t, banks> in_bank{};
  for (const Address word : words) ++in_bank[word % banks];
  const std::size_t turns = std::ranges::max(in_bank), enough = divide_up<std::size_t>(words.size(), banks);
  const double factor = static_cast<double>(turns) / static_cast<double>(enough);
  if (!request.is_regular || factor < least_factor) return std::nullopt;

  const ArrayFacts& array = site.array;
  const std::string view = "the scratch View with extents " + format_list(array.shape.extent, array.shape.rank);
  const int contiguous = dimension_with_stride(array, array.type.bytes);
  const int along = dimension_with_stride(array, request.stride);
  std::string change = concatenate("leave one element unused after every ", request.stride / array.type.bytes);
  if (along >= 0 && along == contiguous) change = "keep each member of its struct in a View of its own";
  else if (along >= 0 && contiguous >= 0)
    change = concatenate("pad its ", ordinal(contiguous), " extent from ", array.shape.extent[contiguous], " to ",
                         array.shape.extent[contiguous] + 1);
  return SlowSite{factor,
                  {Problem::bank_conflicts, 0, view,
                   concatenate("neighbouring threads are ", request.stride, " bytes apart in ", view,
                               ", so a warp's access takes ", turns, " turns where ", enough, " would do"),
                   change}};
}

}  // namespace

Site* WarpSample::find(const void* code, Address view) {
  // Lanes pass the sites in the same order.
  for (std::size_t tried = 0; tried < sites.size(); ++tried, last_found = (last_found + 1) % sites.size())
    if (sites[last_found].code == code && sites[last_found].view == view) return &sites[last_found];
  return nullptr;
}

std::optional<SlowSite> judge_site(const Site& site) {
  const Request request = first_request(site);
  if (request.addresses.empty()) return std::nullopt;
  return site.is_scratch ? judge_banks(site, request) : judge_coalescing(site, request);
}

}  // namespace weft::impl::sim
