#include <algorithm>
#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <span>
#include <vector>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Tools/Callbacks.hpp>
#include <weft/Tools/ToolLibraries.hpp>

namespace weft::callbacks {
namespace {

struct TuningContext {
  std::map<std::size_t, VariableValue> inputs;
  std::size_t goal = 0;
};

struct TuningState {
  std::atomic<std::size_t> contexts_made = 0;
  std::atomic<std::size_t> variables_made = 0;
  std::mutex mutex;                               // not held while a tool is called
  std::map<std::size_t, VariableInfo> variables;  // tools keep pointers to these
  std::map<std::size_t, TuningContext> contexts;
  std::list<std::unique_ptr<TuningString[]>> strings;
  std::list<std::vector<std::int64_t>> positions;

  void attach_metadata(std::span<VariableValue> values, const char* caller) {
    for (VariableValue& value : values) {
      const auto found = variables.find(value.type_id);
      if (found == variables.end())
        impl::fail(caller, " was given the variable ", value.type_id, ", which has not been declared");
      value.metadata = &found->second;
    }
  }

  // An inner context's value hides an outer one's.
  std::map<std::size_t, VariableValue> inputs() const {
    std::map<std::size_t, VariableValue> all;
    for (const auto& [id, context] : contexts)
      for (const auto& [variable, value] : context.inputs) all[variable] = value;
    return all;
  }
};

// Never destroyed, because a tool may read it in an exit handler.
TuningState& tuning_state() {
  static impl::NeverDestroyed<TuningState> state;
  return *state;
}

template <class Callback, class... Arguments>
void tell_tuners(Callback EventSet::* member, const Arguments&... arguments) {
  for (const EventSet* events : impl::every_tools_callbacks())
    if (events->*member != nullptr) (events->*member)(arguments...);
}

std::size_t declare_variable(DeclareType EventSet::* member, const std::string& name, const VariableInfo& info) {
  const std::size_t id = get_new_variable_id();
  std::unique_lock lock(tuning_state().mutex);
  VariableInfo* const kept = &(tuning_state().variables[id] = info);
  lock.unlock();
  tell_tuners(member, name.c_str(), id, kept);
  return id;
}

ValueUnion tuning_value(const std::string& text) {
  ValueUnion value{.string_value = {}};
  text.copy(value.string_value, tuning_string_length - 1);
  return value;
}

}  // namespace

VariableValue make_variable_value(std::size_t id, std::int64_t value) { return {id, {.int_value = value}, nullptr}; }

VariableValue make_variable_value(std::size_t id, double value) { return {id, {.double_value = value}, nullptr}; }

VariableValue make_variable_value(std::size_t id, const std::string& value) {
  return {id, tuning_value(value), nullptr};
}

SetOrRange make_candidate_set(std::size_t size, std::int64_t* values) { return {.set = {size, {.int_value = values}}}; }

SetOrRange make_candidate_set(std::size_t size, double* values) { return {.set = {size, {.double_value = values}}}; }

SetOrRange make_candidate_set(std::size_t size, const std::string* values) {
  const std::lock_guard lock(tuning_state().mutex);
  TuningString* const copies = tuning_state().strings.emplace_back(std::make_unique<TuningString[]>(size)).get();
  for (std::size_t k = 0; k < size; ++k) std::ranges::copy(tuning_value(values[k]).string_value, copies[k]);
  return {.set = {size, {.string_value = copies}}};
}

SetOrRange make_candidate_range(std::int64_t lower, std::int64_t upper, std::int64_t step, bool is_open_below,
                                bool is_open_above) {
  return {.range = {{.int_value = lower}, {.int_value = upper}, {.int_value = step}, is_open_below, is_open_above}};
}

SetOrRange make_candidate_range(double lower, double upper, double step, bool is_open_below, bool is_open_above) {
  return {.range = {
              {.double_value = lower}, {.double_value = upper}, {.double_value = step}, is_open_below, is_open_above}};
}

bool have_tuning_tool() {
  return std::ranges::any_of(impl::every_tools_callbacks(),
                             [](const EventSet* events) { return events->request_output_values != nullptr; });
}

std::size_t get_new_context_id() { return ++tuning_state().contexts_made; }

std::size_t get_current_context_id() { return tuning_state().contexts_made; }

std::size_t get_new_variable_id() { return ++tuning_state().variables_made; }

std::size_t declare_input_type(const std::string& name, VariableInfo info) {
  return declare_variable(&EventSet::declare_input_type, name, info);
}

std::size_t declare_output_type(const std::string& name, VariableInfo info) {
  return declare_variable(&EventSet::declare_output_type, name, info);
}

void begin_context(std::size_t context) { tell_tuners(&EventSet::begin_tuning_context, context); }

void set_input_values(std::size_t context, std::size_t count, VariableValue* values) {
  TuningState& state = tuning_state();
  const std::lock_guard lock(state.mutex);
  state.attach_metadata({values, count}, "set_input_values");
  for (const VariableValue& value : std::span(values, count)) state.contexts[context].inputs[value.type_id] = value;
}

void request_output_values(std::size_t context, std::size_t count, VariableValue* values) {
  TuningState& state = tuning_state();
  std::vector<VariableValue> inputs;
  {
    const std::lock_guard lock(state.mutex);
    state.attach_metadata({values, count}, "request_output_values");
    for (const auto& [variable, value] : state.inputs()) inputs.push_back(value);
  }
  tell_tuners(&EventSet::request_output_values, context, inputs.size(), inputs.data(), count, values);
}

void declare_optimization_goal(std::size_t context, const OptimizationGoal& goal) {
  {
    const std::lock_guard lock(tuning_state().mutex);
    tuning_state().contexts[context].goal = goal.type_id;
  }
  tell_tuners(&EventSet::declare_optimization_goal, context, goal);
}

void end_context(std::size_t context) {
  TuningState& state = tuning_state();
  VariableValue reached{};
  {
    const std::lock_guard lock(state.mutex);
    const std::size_t goal = state.contexts[context].goal;
    reached = state.inputs()[goal];
    state.contexts.erase(context);
  }
  tell_tuners(&EventSet::end_tuning_context, context, reached);
}

std::size_t declare_choice(const std::string& name, std::size_t count) {
  if (count == 0) impl::fail("the tuner ", impl::quote(name), " has no choices");
  std::unique_lock lock(tuning_state().mutex);
  std::vector<std::int64_t>& positions = tuning_state().positions.emplace_back(count);
  lock.unlock();
  std::iota(positions.begin(), positions.end(), 0);
  return declare_output_type(name, {kokkos_value_int64, kokkos_value_categorical, kokkos_value_set,
                                    make_candidate_set(count, positions.data()), nullptr});
}

std::size_t request_choice(std::size_t context, std::size_t variable, std::size_t count) {
  VariableValue choice = make_variable_value(variable, std::int64_t{0});
  request_output_values(context, 1, &choice);
  const auto position = static_cast<std::size_t>(choice.value.int_value);
  if (position >= count) impl::fail("a tool chose position ", choice.value.int_value, " among ", count, " choices");
  return position;
}

}  // namespace weft::callbacks
