// Mistakes that must stop the build with one sentence, as in core/unit_test/compile_errors.
#include <weft/Containers/Bitset.hpp>
#include <weft/Containers/DynRankView.hpp>
#include <weft/Containers/DynamicView.hpp>
#include <weft/Containers/OffsetView.hpp>
#include <weft/Containers/ScatterView.hpp>
#include <weft/Containers/UnorderedMap.hpp>

namespace weft::test {

void misuse_a_container() {
#ifdef OFFSET_VIEW_REAL_INDEX  // an index must be an integer
  OffsetView<int*, HostSpace>()(0.5);
#endif
#ifdef DYN_RANK_VIEW_REAL_INDEX  // an index must be an integer
  DynRankView<int, HostSpace>()[0.5];
#endif
#ifdef DYNAMIC_VIEW_REAL_INDEX  // an index must be an integer
  DynamicView<int*, HostSpace>()(0.5);
#endif
#ifdef SCATTER_VIEW_REAL_INDEX  // an index must be an integer
  ScatterView<int*>().access()(0.5) += 1;
#endif
#ifdef BITSET_REAL_INDEX  // an index must be an integer
  Bitset<HostSpace>().set(0.5);
#endif
#ifdef MAP_REAL_INDEX  // an index must be an integer
  UnorderedMap<int, int, HostSpace>().value_at(0.5);
#endif
}

}  // namespace weft::test
