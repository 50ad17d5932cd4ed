#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>
#include <weft/Settings/Settings.hpp>

namespace weft::impl {

// More than any node has. An OpenMP library that is asked for far more crashes.
inline constexpr int most_host_threads = 4096;

struct ResolvedSettings {
  InitializationSettings settings;
  std::vector<char*> program_arguments;  // the command line less Weft's flags
  std::vector<std::string> warnings;
  bool help = false;
  bool help_is_for_kokkos = false;  // it was asked for as --kokkos-help
};

// Merges the sources, each overriding the ones before: KOKKOS_ variables, WEFT_ variables, `from_code`, the command
// line. Throws Error, naming the setting and its source, if a value is malformed or out of range.
ResolvedSettings resolve_settings(const InitializationSettings& from_code, std::span<char* const> command_line);

// A warning for each environment variable that looks like a setting and is none, and each setting that has no effect.
std::vector<std::string> ignored_settings(const InitializationSettings& resolved);

// Whether the setting profile names that output.
inline bool profile_has(const InitializationSettings& resolved, std::string_view output) {
  return resolved.get_profile().find(output) != std::string::npos;
}

// Leaves only the program's own arguments in the command line that was resolved.
void remove_flags(const ResolvedSettings& resolved, int& argc, char* argv[]);

std::string settings_help();

// Trimmed, in lower case, with underscores for hyphens: the form in which names and keywords are compared.
std::string folded(std::string_view text);
// The pieces that are not blank, trimmed.
std::vector<std::string> split_at(std::string_view separators, std::string_view text);

// This process's rank on its node, as its launcher's environment gives it; 0 without one.
int local_mpi_rank();
// Its rank in the whole job.
std::optional<int> global_mpi_rank();

}  // namespace weft::impl
