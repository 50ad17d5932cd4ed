"""Arguments for Kokkos' templates, chosen by the names of their parameters."""

import re

# Comes before every probe.
PRELUDE = """
#include <complex>
#include <type_traits>
#include <utility>
namespace sample {
struct Functor { template <class... T> int operator()(T&&...) const; };
template <class T> T value() noexcept;
}
"""

SCALAR_ABI = "Kokkos::Experimental::simd_abi::scalar"
UNINITIALIZED = "std::remove_const_t<decltype(Kokkos::WithoutInitializing)>"
VIEW = "Kokkos::View<int*>"
TEAM = "Kokkos::TeamPolicy<Kokkos::Serial>::member_type"
ITERATOR = f"decltype(Kokkos::Experimental::begin(sample::value<{VIEW}&>()))"
GRAPH = "Kokkos::StaticCrsGraph<int, Kokkos::Serial>"
EXTENTS = "Kokkos::dextents<int, 2>"

# Where one instance is not enough, or the names of the parameters do not say what to take.
CLASSES: dict[str, list[str]] = {
    "Array": ["Kokkos::Array<int, 2>"],
    "ViewTraits": ["Kokkos::ViewTraits<int*>"],
    "DualView": ["Kokkos::DualView<int*>"],
    "GraphRowViewConst": [f"Kokkos::GraphRowViewConst<{GRAPH}>"],
    "strided_slice": ["Kokkos::strided_slice<int, int, int>"],
    "Experimental::AcquireTeamUniqueToken": [
        "Kokkos::Experimental::AcquireTeamUniqueToken<Kokkos::TeamPolicy<>>"
    ],
    "View": [VIEW, "Kokkos::View<int>"],
    "MDRangePolicy": ["Kokkos::MDRangePolicy<Kokkos::Rank<2>>"],
    "TeamPolicy": ["Kokkos::TeamPolicy<Kokkos::Serial>", TEAM],
    "complex": ["Kokkos::complex<double>"],
    "pair": ["Kokkos::pair<int, int>", "Kokkos::pair<int&, int&>"],
    "reduction_identity": ["Kokkos::reduction_identity<int>"],
    "MemoryTraits": ["Kokkos::MemoryTraits<0>"],
    "Schedule": ["Kokkos::Schedule<Kokkos::Static>"],
    "DynRankView": ["Kokkos::DynRankView<int>"],
    "UnorderedMap": ["Kokkos::UnorderedMap<int, int>"],
    "BinSort": [f"Kokkos::BinSort<{VIEW}, Kokkos::BinOp1D<{VIEW}>>"],
    "StaticCrsGraph": [GRAPH],
    "Crs": ["Kokkos::Crs<int, Kokkos::Serial>"],
    "extents": [EXTENTS],
    "layout_left": ["Kokkos::layout_left", f"Kokkos::layout_left::mapping<{EXTENTS}>"],
    "layout_right": ["Kokkos::layout_right", f"Kokkos::layout_right::mapping<{EXTENTS}>"],
    "layout_stride": ["Kokkos::layout_stride", f"Kokkos::layout_stride::mapping<{EXTENTS}>"],
    "Experimental::basic_simd": [
        f"Kokkos::Experimental::basic_simd<{lane}, {SCALAR_ABI}>" for lane in ("double", "int")
    ],
    "Experimental::basic_simd_mask": [
        f"Kokkos::Experimental::basic_simd_mask<double, {SCALAR_ABI}>"
    ],
    "Experimental::half_t": [],
    "Experimental::bhalf_t": [],
    "Experimental::GraphNodeRef": ["Kokkos::Experimental::GraphNodeRef<Kokkos::Serial>"],
}

# The first whose pattern matches the whole of the parameter's name counts.
BY_NAME = {
    r"OP|Op": "Kokkos::Experimental::ScatterSum",
    r"CT|Duplication": "Kokkos::Experimental::ScatterNonDuplicated",
    r"DP|Contribution": "Kokkos::Experimental::ScatterNonAtomic",
    r"I": UNINITIALIZED,
    r"Alloc": "std::allocator<int>",
    r"Rank": "Kokkos::Rank<2>",
    r"CmplxType": "Kokkos::complex<double>",
    r"FlagType": "Kokkos::Experimental::element_aligned_tag",
    r"SimdType": f"Kokkos::Experimental::basic_simd<double, {SCALAR_ABI}>",
    r"Hasher": "Kokkos::pod_hash<int>",
    r"EqualTo": "Kokkos::pod_equal_to<int>",
    r"(?i).*exe?c?(ution)?_?space.*|E|ES": "Kokkos::DefaultExecutionSpace",
    r"(?i).*mem(ory)?_?space.*": "Kokkos::HostSpace",
    r".*Space.*|.*Device(Type)?": "Kokkos::DefaultExecutionSpace",
    r"Team(Handle|Member)?(Type)?|Member(Type)?": TEAM,
    r".*Iter(ator)?(True|False)?(Type)?\d?": ITERATOR,
    r".*View(Type)?\d?": VIEW,
    r".*Layout(Type)?|LY": "Kokkos::LayoutRight",
    r".*Extents": EXTENTS,
    r"Abi": SCALAR_ABI,
    r"(Exec|Execution)?Policy(Type)?": "Kokkos::RangePolicy<>",
    r"Reducer(Type)?": "Kokkos::Sum<int>",
    r"RandomPool": "Kokkos::Random_XorShift64_Pool<>",
    r"Label": "std::string",
    r".*(Func|Functor|Function|Predicate|Pred|Compare|Comparator|Op|Operation|Joiner|Transform|Transformer"
    r"|Closure|Lambda|Generator)(Type)?": "sample::Functor",
    r"(Real|FloatingPoint|Arithmetic)(Type)?\d?": "double",
    r"(?i).*(int|integer|integral|index|size|scalar|value|element|loc|return|report)_?(types?)?\d?"
    r"|iType.*|IS|[DS](Key|Value|T)|I\d|[LUT]T|[TU]\d?|[UV]|Key|To|From": "int",
}

# What a parameter is used for says more than its name. @ stands for the parameter.
BY_USE = {
    r"^(bit_[cfw]|count[lr]_|has_single|popcount|rot[lr])": "unsigned",
    r"DynRankView<@": "int",
    r"View(Traits)?<@": "int*",
    r"(complex|simd|simd_mask)<@": "double",
}

# Kokkos' private types in signatures, as a program makes them.
PUBLIC_SPELLINGS = {
    r"Kokkos::Impl::ViewCtorProp<>": "decltype(Kokkos::view_alloc(Kokkos::WithoutInitializing))",
    r"Kokkos::Impl::WithoutInitializing_t": UNINITIALIZED,
    r"Kokkos::Impl::HostThreadTeamMember<Kokkos::Serial>": TEAM,
}


def argument(name: str, uses: str) -> str | None:
    """For the type parameter `name`, which is @ in `uses`."""
    for pattern, sample in BY_USE.items():
        if re.search(pattern, uses):
            return sample
    if re.fullmatch(r".*DataType\d?", name):
        return "int*"
    return next((s for pattern, s in BY_NAME.items() if re.fullmatch(pattern, name)), None)


def public_spelling(text: str) -> str:
    for pattern, spelling in PUBLIC_SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text
