// The tuning part of the C interface of Kokkos Tools, with which a tool chooses values for a program. Compiled tools
// depend on the layout of these types.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size, cppcoreguidelines-use-enum-class)
namespace weft::callbacks {

// The bytes of a `TuningString`, with its final null.
inline constexpr std::size_t tuning_string_length = 64;
// The value of a variable that is a string; null-terminated.
using TuningString = char[tuning_string_length];

// Which member of a `ValueUnion` or a `ValueUnionSet` a variable uses.
enum ValueType {
  kokkos_value_double,  // `double_value`.
  kokkos_value_int64,   // `int_value`.
  kokkos_value_string   // `string_value`.
};
// What a tool may assume of a variable's values.
enum StatisticalCategory {
  kokkos_value_categorical,  // They are equal or not, and have no order.
  kokkos_value_ordinal,      // They have an order.
  kokkos_value_interval,     // Their differences have meaning too.
  kokkos_value_ratio         // Their ratios have meaning too.
};
// How the values that a variable may have are given.
enum CandidateValueType {
  kokkos_value_set,       // As a `ValueSet`.
  kokkos_value_range,     // As a `ValueRange`.
  kokkos_value_unbounded  // Not at all: any value may occur.
};
// Which way a tool should move a goal.
enum OptimizationType {
  Kokkos_Tools_Minimize,  // Less is better.
  Kokkos_Tools_Maximize   // More is better.
};

// One value of a variable, whose `ValueType` says which member holds it.
union ValueUnion {
  std::int64_t int_value;     // For `kokkos_value_int64`.
  double double_value;        // For `kokkos_value_double`.
  TuningString string_value;  // For `kokkos_value_string`.
};

// Points to an array of values, which it does not own. The variable's `ValueType` says which member does.
union ValueUnionSet {
  std::int64_t* int_value;     // For `kokkos_value_int64`.
  double* double_value;        // For `kokkos_value_double`.
  TuningString* string_value;  // For `kokkos_value_string`.
};

// Candidates that are listed one by one.
struct ValueSet {
  std::size_t size;      // How many there are.
  ValueUnionSet values;  // The first of them.
};

// Candidates that lie between two numbers.
struct ValueRange {
  // The two bounds, and the distance between neighbouring candidates.
  ValueUnion lower, upper, step;
  // Whether that bound is itself left out.
  bool openLower, openUpper;
};

// A variable's candidates. Its `CandidateValueType` says which member holds them, if either does.
union SetOrRange {
  ValueSet set;      // For `kokkos_value_set`.
  ValueRange range;  // For `kokkos_value_range`.
};

// Describes a variable to the tools.
struct VariableInfo {
  ValueType type;                    // The type of its values.
  StatisticalCategory category;      // What comparisons of them mean.
  CandidateValueType valueQuantity;  // How `candidates` is to be read.
  SetOrRange candidates;             // The values that it may have.
  void* toolProvidedInfo;            // For a tool's own use; Weft never reads it.
};

// A variable, with one value.
struct VariableValue {
  std::size_t type_id;     // The id that declaring the variable returned.
  ValueUnion value;        // In the member that the variable's type names.
  VariableInfo* metadata;  // The declaration; `set_input_values` and `request_output_values` fill it in.
};

// What a tool should aim for in a context.
struct OptimizationGoal {
  std::size_t type_id;    // The id of the input that measures success.
  OptimizationType goal;  // Whether less or more of it is better.
};
// NOLINTEND(readability-identifier-naming, performance-enum-size, cppcoreguidelines-use-enum-class)

// Pairs the variable `id` with a value. A string is cut to 63 characters.
VariableValue make_variable_value(std::size_t id, std::int64_t value);
VariableValue make_variable_value(std::size_t id, double value);
VariableValue make_variable_value(std::size_t id, const std::string& value);

// A set of `size` candidates. Numbers are referred to, and must outlive the tool's use of them. Strings are copied, cut
// to 63 characters, and kept until the process ends.
SetOrRange make_candidate_set(std::size_t size, std::int64_t* values);
SetOrRange make_candidate_set(std::size_t size, double* values);
SetOrRange make_candidate_set(std::size_t size, const std::string* values);
// The candidates from `lower` to `upper`, `step` apart. An open end leaves its bound out.
SetOrRange make_candidate_range(std::int64_t lower, std::int64_t upper, std::int64_t step, bool is_open_below,
                                bool is_open_above);
SetOrRange make_candidate_range(double lower, double upper, double step, bool is_open_below, bool is_open_above);

// Whether any tool answers requests.
bool have_tuning_tool();

// An id that no context has had. They count from 1.
std::size_t get_new_context_id();
// What `get_new_context_id` last returned, on any thread; 0 before its first call.
std::size_t get_current_context_id();
// An id that no variable has had. They count from 1, and declaring a variable takes one.
std::size_t get_new_variable_id();

// Tells the tools of a variable that describes the problem, and returns its id.
std::size_t declare_input_type(const std::string& name, VariableInfo info);
// Tells the tools of a variable whose value is theirs to choose, and returns its id.
std::size_t declare_output_type(const std::string& name, VariableInfo info);

// Tells the tools that the work which they are to measure begins. The id comes from `get_new_context_id`.
void begin_context(std::size_t context);
// Describes the problem with `count` values. They hold, for requests in any context, until this one ends. Throws if a
// variable has not been declared.
void set_input_values(std::size_t context, std::size_t count, VariableValue* values);
// Lets the tools change `count` values, which come with their defaults. Throws if a variable has not been declared.
void request_output_values(std::size_t context, std::size_t count, VariableValue* values);
// Names the input that the tools should minimise or maximise. They get its value when the context ends.
void declare_optimization_goal(std::size_t context, const OptimizationGoal& goal);
// Tells the tools that the work has ended, and forgets the context's inputs and goal.
void end_context(std::size_t context);

// Declares an output that is a position among `count` choices, and returns its id. Throws if `count` is 0.
std::size_t declare_choice(const std::string& name, std::size_t count);
// The position that a tool chooses for a variable from `declare_choice`; 0 if none does. Throws unless it is below
// `count`.
std::size_t request_choice(std::size_t context, std::size_t variable, std::size_t count);

}  // namespace weft::callbacks

#include <weft/Base/RestoreMacros.hpp>
