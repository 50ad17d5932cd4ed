#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <impl/Kokkos_Profiling.hpp>
#include <string>
#include <utility>
#include <vector>

namespace Kokkos::Tools::Experimental {

// Has a tool pick one of several choices. Without a tool it is the first.
template <class Choice>
struct CategoricalTuner {
  using choice_list = std::vector<Choice>;

  CategoricalTuner(const std::string& name, choice_list all)
      : choices(std::move(all)), tuning_variable_id(weft::callbacks::declare_choice(name, choices.size())) {}

  const Choice& begin() {
    context = get_new_context_id();
    begin_context(context);
    return choices[weft::callbacks::request_choice(context, tuning_variable_id, choices.size())];
  }
  void end() { end_context(context); }

  choice_list choices;
  std::size_t context = 0;
  std::size_t tuning_variable_id;
};

template <class Choice>
CategoricalTuner<Choice> make_categorical_tuner(const std::string& name, std::vector<Choice> choices) {
  return {name, std::move(choices)};
}

}  // namespace Kokkos::Tools::Experimental

#include <weft/Base/RestoreMacros.hpp>
