"""The census of two small made-up packages. scripts/census --test runs this."""

import tempfile
import unittest
from pathlib import Path

from census import take
from gaps import CensusError, Gap, left_out_patterns, report

CONFIG = """
set(Kokkos_VERSION 5.0.0)
add_library(Kokkos::kokkos INTERFACE IMPORTED)
target_include_directories(Kokkos::kokkos INTERFACE "${CMAKE_CURRENT_LIST_DIR}/../../../include")
"""

THEIRS = {
    "lib/cmake/Kokkos/KokkosConfig.cmake": CONFIG
    + """
set(Kokkos_LACKED yes)
set(Kokkos_ENABLE_NOTHING OFF)
add_library(Kokkos::lacked INTERFACE IMPORTED)
target_compile_features(Kokkos::kokkos INTERFACE cxx_std_20)
""",
    "lib/liblacked.a": "",
    "include/Kokkos_Lacked.hpp": "",
    "include/Kokkos_Inner.hpp": "// non-public",
    "include/Kokkos_Core.hpp": """
#include <cfloat>
#include <climits>
#define KOKKOS_SHARED
#define KOKKOS_LACKED
#define KOKKOS_IMPL_PRIVATE
#define KOKKOS_PASSING
#undef KOKKOS_PASSING
namespace Kokkos {
class Ahead;
class Ahead { public: int lacked; };
namespace Impl { struct Base { int inherited(); int lacked_from_base(); }; }
namespace Experimental { struct Lacked { int member; }; }
template <class Scalar> struct Box : Impl::Base {
  using value_type = Scalar;
  using size_type = long;
  using lacked_type = int;
  explicit Box(Scalar);
  int size() const noexcept;
  void fill(Scalar, int times = 1);
  long count() const;
  void impl_private();
 private:
  int hidden;
};
Box(short) -> Box<int>;
void swap(int&, int&);
void swap(float*, float*);
}
""",
}

OURS = {
    "lib/cmake/Kokkos/KokkosConfig.cmake": CONFIG,
    "include/Kokkos_Core.hpp": """
#include <climits>
#define KOKKOS_SHARED
namespace other {
struct Base { int inherited(); int size() const; };
template <class T> struct Box : Base {
  using value_type = T;
  using size_type = int;
  explicit Box(T);
  void fill(T, int times);
  int count() const;
};
template <class T> void swap(T&, T&);
}
namespace Kokkos { struct Ahead {}; using other::Box, other::swap; }
""",
}

PAGE = """
## Left out

| What | Use | Names |
|---|---|---|
| Boxes | `Crate` | `Box`, `Unused*` |

## Next
| `Other` |
"""


def install(prefix: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (prefix / name).parent.mkdir(parents=True, exist_ok=True)
        (prefix / name).write_text(text)
    return prefix


class CensusTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.theirs = install(self.folder / "theirs", THEIRS)

    def test_finds_each_kind_of_gap_and_no_other(self) -> None:
        gaps = take(install(self.folder / "ours", OURS), [self.theirs], [])
        self.assertCountEqual(
            [(gap.kind, gap.subject) for gap in gaps],
            [
                ("CMake property", "Kokkos::kokkos INTERFACE_COMPILE_FEATURES"),
                ("CMake target", "Kokkos::lacked"),
                ("CMake variable", "Kokkos_LACKED"),
                ("installed file", "lib/liblacked"),
                ("header", "Kokkos_Lacked.hpp"),
                ("brought header", "cfloat from Kokkos_Core.hpp"),
                ("macro", "KOKKOS_LACKED"),
                ("name", "Experimental::Lacked"),
                ("member", "Box::lacked_from_base"),
                ("member", "Ahead::lacked"),
                ("member type", "Box::lacked_type"),
                ("other type", "Box::size_type"),
                ("overload", "Box::fill"),
                ("overload", "swap"),
                ("result type", "Box::count"),
                ("result type", "Box"),
                ("noexcept", "Box::size"),
            ],
        )

    def test_a_package_lacks_nothing_of_itself(self) -> None:
        self.assertEqual(take(self.theirs, [self.theirs], []), {})

    def test_refuses_a_folder_without_a_package(self) -> None:
        with self.assertRaisesRegex(CensusError, "has no lib/cmake/Kokkos"):
            take(self.theirs, [self.folder], [])

    def test_counts_what_is_left_out_apart(self) -> None:
        subjects = ("Box", "Box::size", "Boxer")
        gaps = {Gap("Kokkos_Core.hpp", "name", subject): ["5.0.0"] for subject in subjects}
        text, missing = report(gaps, left_out_patterns(PAGE))
        self.assertEqual(missing, 1)
        self.assertRegex(text, r"Boxer .*(?s:.*)All +1 +2\n.*no gap here: Unused\*$")
