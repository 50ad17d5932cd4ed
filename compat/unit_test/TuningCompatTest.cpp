#include <Kokkos_Core.hpp>

#include "Support.hpp"

namespace tuning {

namespace Tuning = Kokkos::Tools::Experimental;
using Tuning::VariableInfo, Tuning::VariableValue;

// Where compiled tools expect them.
static_assert(offsetof(Tuning::EventSet, declare_output_type) == 37 * sizeof(void*) && sizeof(VariableInfo) == 224 &&
              sizeof(VariableValue) == 80);

std::string& heard() {
  static std::string log;
  return log;
}

// It answers with the last candidate of each output.
void answer(std::size_t /*context*/, std::size_t count, const VariableValue* inputs, std::size_t wanted,
            VariableValue* outputs) {
  for (const VariableValue& input : std::span(inputs, count)) heard() += std::to_string(input.value.int_value) + " ";
  for (VariableValue& output : std::span(outputs, wanted)) {
    const Tuning::ValueSet& set = output.metadata->candidates.set;
    if (output.metadata->type == kokkos_value_int64) output.value.int_value = set.values.int_value[set.size - 1];
    else output.value = Tuning::make_variable_value(0, std::string(set.values.string_value[set.size - 1])).value;
  }
}

WEFT_PROCESS_TEST(KokkosTuning, AToolChoosesFromTheInputsOfOpenContexts) {
  Tuning::set_declare_input_type_callback([](const char* name, std::size_t, VariableInfo*) { heard() += name; });
  Tuning::set_request_output_values_callback(answer);
  Tuning::set_begin_context_callback([](std::size_t) { heard() += "( "; });
  Tuning::set_end_context_callback(
      [](std::size_t, VariableValue goal) { heard() += ")" + std::to_string(goal.value.int_value) + " "; });
  const Kokkos::ScopeGuard guard;
  EXPECT_TRUE(Tuning::have_tuning_tool());

  const VariableInfo number{kokkos_value_int64, kokkos_value_ratio, kokkos_value_unbounded, {}, nullptr};
  VariableValue size = Tuning::make_variable_value(Tuning::declare_input_type("size ", number), std::int64_t{7});
  VariableValue depth = Tuning::make_variable_value(Tuning::declare_input_type("depth ", number), std::int64_t{9});
  std::vector<std::string> names{"rows", "tiles"};
  const VariableInfo choice{kokkos_value_string, kokkos_value_categorical, kokkos_value_set,
                            Tuning::make_candidate_set(2, names.data()), nullptr};
  names.clear();
  VariableValue method = Tuning::make_variable_value(Tuning::declare_output_type("method", choice), "rows");

  const std::size_t outer = Tuning::get_new_context_id();
  Tuning::begin_context(outer);
  Tuning::set_input_values(outer, 1, &size);
  const std::size_t inner = Tuning::get_new_context_id();
  Tuning::begin_context(inner);
  Tuning::set_input_values(inner, 1, &depth);
  Tuning::declare_optimization_goal(inner, {depth.type_id, Kokkos_Tools_Minimize});
  Tuning::request_output_values(inner, 1, &method);
  Tuning::end_context(inner);
  Tuning::request_output_values(outer, 1, &method);
  Tuning::end_context(outer);
  EXPECT_STREQ(method.value.string_value, "tiles");
  EXPECT_EQ(heard(), "size depth ( ( 7 9 )9 7 )0 ");

  VariableValue unknown = Tuning::make_variable_value(99, 1.0);
  EXPECT_ERROR(Tuning::request_output_values(outer, 1, &unknown), "variable 99", "not been declared");
}

WEFT_PROCESS_TEST(KokkosTuning, ATunerTakesTheFirstChoiceUnlessAToolAnswers) {
  const Kokkos::ScopeGuard guard;
  auto tuner = Tuning::make_categorical_tuner("width", std::vector<int>{8, 16, 32});
  EXPECT_FALSE(Tuning::have_tuning_tool());
  EXPECT_EQ(tuner.begin(), 8);
  tuner.end();
  Tuning::set_request_output_values_callback(answer);
  EXPECT_EQ(tuner.begin(), 32);
  tuner.end();
  Tuning::set_request_output_values_callback([](std::size_t, std::size_t, const VariableValue*, std::size_t,
                                                VariableValue* out) { out->value.int_value = 3; });
  EXPECT_ERROR(tuner.begin(), "position 3 among 3");
  EXPECT_ERROR(Tuning::make_categorical_tuner("none", std::vector<int>()), "\"none\"", "no choices");
}

}  // namespace tuning
