// Mistakes that must stop a GPU's build with one sentence, as in core/unit_test/compile_errors.
#include <weft/Algorithms/Sort.hpp>
#include <weft/Algorithms/StdAlgorithms.hpp>

namespace weft::test {

bool is_odd(int number);
bool comes_before(int a, int b);

void misuse_an_algorithm() {
#ifdef ALGORITHM_OF_A_FUNCTION  // passed by its name
  algorithms::count_if(DefaultExecutionSpace(), View<int*>(), is_odd);
#endif
#ifdef SORT_BY_A_FUNCTION  // passed by its name
  sort(View<int*>(), comes_before);
#endif
}

}  // namespace weft::test
