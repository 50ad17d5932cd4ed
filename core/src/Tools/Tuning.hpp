// The tuning part of the C interface of Kokkos Tools, with which a tool chooses values for a program. Compiled tools
// depend on the layout of these types.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size, cppcoreguidelines-use-enum-class)
namespace weft::callbacks {

inline constexpr std::size_t tuning_string_length = 64;
using TuningString = char[tuning_string_length];

enum ValueType { kokkos_value_double, kokkos_value_int64, kokkos_value_string };
enum StatisticalCategory { kokkos_value_categorical, kokkos_value_ordinal, kokkos_value_interval, kokkos_value_ratio };
enum CandidateValueType { kokkos_value_set, kokkos_value_range, kokkos_value_unbounded };
enum OptimizationType { Kokkos_Tools_Minimize, Kokkos_Tools_Maximize };

union ValueUnion {
  std::int64_t int_value;
  double double_value;
  TuningString string_value;
};

union ValueUnionSet {
  std::int64_t* int_value;
  double* double_value;
  TuningString* string_value;
};

struct ValueSet {
  std::size_t size;
  ValueUnionSet values;
};

struct ValueRange {
  ValueUnion lower, upper, step;
  bool openLower, openUpper;
};

union SetOrRange {
  ValueSet set;
  ValueRange range;
};

struct VariableInfo {
  ValueType type;
  StatisticalCategory category;
  CandidateValueType valueQuantity;
  SetOrRange candidates;
  void* toolProvidedInfo;
};

struct VariableValue {
  std::size_t type_id;
  ValueUnion value;
  VariableInfo* metadata;
};

struct OptimizationGoal {
  std::size_t type_id;
  OptimizationType goal;
};
// NOLINTEND(readability-identifier-naming, performance-enum-size, cppcoreguidelines-use-enum-class)

// A long string is cut short.
VariableValue make_variable_value(std::size_t id, std::int64_t value);
VariableValue make_variable_value(std::size_t id, double value);
VariableValue make_variable_value(std::size_t id, const std::string& value);

// Numbers are referred to, and must outlive the tool's use of them. Strings are copied, and kept until the process
// ends.
SetOrRange make_candidate_set(std::size_t size, std::int64_t* values);
SetOrRange make_candidate_set(std::size_t size, double* values);
SetOrRange make_candidate_set(std::size_t size, const std::string* values);
SetOrRange make_candidate_range(std::int64_t lower, std::int64_t upper, std::int64_t step, bool is_open_below,
                                bool is_open_above);
SetOrRange make_candidate_range(double lower, double upper, double step, bool is_open_below, bool is_open_above);

// Whether any tool answers requests.
bool have_tuning_tool();

// Ids count from 1. The current context is the latest to get an id, or 0.
std::size_t get_new_context_id();
std::size_t get_current_context_id();
std::size_t get_new_variable_id();

// Each returns the variable's id. Inputs describe the problem, and outputs are the tool's to choose.
std::size_t declare_input_type(const std::string& name, VariableInfo info);
std::size_t declare_output_type(const std::string& name, VariableInfo info);

void begin_context(std::size_t context);
// They hold, for requests in any context, until this one ends.
void set_input_values(std::size_t context, std::size_t count, VariableValue* values);
// `values` come with defaults, which a tool may change.
void request_output_values(std::size_t context, std::size_t count, VariableValue* values);
// The tool gets the value of that input when the context ends.
void declare_optimization_goal(std::size_t context, const OptimizationGoal& goal);
void end_context(std::size_t context);

// An output that is a position among `count` choices, and 0 by default.
std::size_t declare_choice(const std::string& name, std::size_t count);
std::size_t request_choice(std::size_t context, std::size_t variable, std::size_t count);

}  // namespace weft::callbacks

#include <weft/Base/RestoreMacros.hpp>
