"""Shows Weft's Views in gdb, and lets expressions index them. Load it with `source`."""

import math
import re
from collections.abc import Iterator

import gdb
import gdb.printing
import gdb.xmethod

VIEW = re.compile(r"^weft::View<.*>$")
MAPPING = re.compile(r"^weft::impl::Mapping<weft::Layout(Left|Right|Stride), .*Extents<(.*)> ?>$")
# Of Allocation::label_. A library that was built without -g does not describe that class.
LABEL_OFFSET = 24


def mapping_of(view_type: gdb.Type) -> "re.Match[str] | None":
    """None unless it is a View with one of Weft's own layouts."""
    plain = view_type.strip_typedefs().unqualified()
    if not VIEW.match(plain.tag or "") or plain.sizeof == 0:
        return None
    return MAPPING.match(plain["mapping_"].type.strip_typedefs().tag or "")


class View:
    """Follows View/Indexing/Mapping.hpp."""

    def __init__(self, value: gdb.Value) -> None:
        mapping = mapping_of(value.type)
        assert mapping
        self.layout = mapping[1]
        self.data = value["data_"]
        self.owner = int(value["owner_"]["handle_"]["word_"]) & ~1
        fixed = [int(digits) for digits in re.findall(r"\d+", mapping[2])]
        values = value["mapping_"]["values_"]
        stored = [int(values[k]) for k in range(values.type.range()[1] + 1)]
        self.extents = [extent or stored[d] for d, extent in enumerate(fixed)]
        if self.layout == "Right" and fixed == [0, 3]:
            stored[1] = stored[1] * 3 % 2**64
        self.strides = self.strides_from(stored[fixed.count(0) :], fixed.count(0))

    def strides_from(self, stored: list[int], free_extents: int) -> list[int]:
        rank = len(self.extents)
        if self.layout == "Stride":
            return stored[:rank]
        is_padded = rank > 1 and free_extents > 0
        has_first_stride = is_padded and self.layout == "Right" and rank > 2
        fastest_first = self.extents[:: 1 if self.layout == "Left" else -1]
        if is_padded and (not has_first_stride or free_extents == rank):
            fastest_first[0] = stored[0]
        strides = [math.prod(fastest_first[:k]) for k in range(rank)]
        if has_first_stride:
            strides[-1] = stored[-1]
        return strides[:: 1 if self.layout == "Left" else -1]

    def label(self) -> str:
        """In quotes. It is empty for a View that owns nothing, or whose memory has gone."""
        try:
            words = gdb.Value(self.owner + LABEL_OFFSET).cast(
                gdb.lookup_type("char").pointer().pointer()
            )
            length = int(words[1].cast(gdb.lookup_type("long")))
            text = words[0].string(errors="backslashreplace", length=max(min(length, 200), 0))
            return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + '" '
        except gdb.error:
            return ""

    def offset(self, indices: list[int]) -> int:
        return sum(index * stride for index, stride in zip(indices, self.strides, strict=False))

    def element(self, indices: list[int]) -> gdb.Value:
        is_inside = all(0 <= i < n for i, n in zip(indices, self.extents, strict=False))
        if len(indices) != len(self.extents) or not is_inside:
            raise gdb.GdbError(
                f"{in_brackets(indices)} is outside the extents {in_brackets(self.extents)}"
            )
        return (self.data + self.offset(indices)).dereference()

    def is_readable(self) -> bool:
        try:
            self.data.dereference().fetch_lazy()
        except gdb.MemoryError:
            return False
        return True

    def indices(self) -> Iterator[list[int]]:
        """With the last fastest, one at a time: gdb stops at its limit on elements."""
        for number in range(math.prod(self.extents)):
            yield [
                number // math.prod(self.extents[d + 1 :]) % extent
                for d, extent in enumerate(self.extents)
            ]


def in_brackets(numbers: list[int]) -> str:
    return "(" + ", ".join(map(str, numbers)) + ")"


class ViewPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self._view = View(value)

    def to_string(self) -> str:
        view = self._view
        if int(view.data) == 0:
            return "View with no memory"
        text = f"View {view.label()}with extents {in_brackets(view.extents)}, Layout{view.layout}"
        is_hidden = math.prod(view.extents) > 0 and not view.is_readable()
        return text + (", in memory that gdb cannot read" if is_hidden else "")

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        if self._view.is_readable():
            for indices in self._view.indices():
                yield in_brackets(indices), self._view.element(indices)


class Printers(gdb.printing.PrettyPrinter):
    def __call__(self, value: gdb.Value) -> "ViewPrinter | None":
        return ViewPrinter(value) if mapping_of(value.type) else None


class Indexing(gdb.xmethod.XMethodWorker):
    """A View's operator(), operator[] and access, which the compiler has inlined."""

    def __init__(self, rank: int) -> None:
        self.rank = rank

    def get_arg_types(self) -> list[gdb.Type]:
        return [gdb.lookup_type("long")] * self.rank

    def get_result_type(self, view: gdb.Value, *indices: gdb.Value) -> gdb.Type:
        return view["data_"].type.strip_typedefs().target()

    def __call__(self, view: gdb.Value, *indices: gdb.Value) -> gdb.Value:
        return View(view.referenced_value()).element([int(index) for index in indices])


class IndexingMatcher(gdb.xmethod.XMethodMatcher):
    def match(self, class_type: gdb.Type, method_name: str) -> "Indexing | None":
        mapping = mapping_of(class_type)
        if mapping and method_name in ("operator()", "operator[]", "access"):
            return Indexing(len(re.findall(r"\d+", mapping[2])))
        return None


gdb.printing.register_pretty_printer(None, Printers("weft"), replace=True)
gdb.xmethod.register_xmethod_matcher(None, IndexingMatcher("weft"), replace=True)
