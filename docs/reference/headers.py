"""Reads the headers that the public ones include, as a build with every option would see them."""

import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from comments import Source
from outline import ANNOTATIONS, Declaration, macros, outline
from tokens import tokenize

CORE = "weft/Core.hpp"
CONFIG = "weft/Config.hpp"
TEMPLATES = {
    CONFIG: "cmake/Config.hpp.in",
    "weft/LinalgConfig.hpp": "linalg/cmake/LinalgConfig.hpp.in",
}
GPUS = ("Cuda", "HIP", "Sim")
COMPONENTS = ("containers", "algorithms", "simd", "interop", "linalg", "distributed")
# The core includes these, but their names can be used only with another header.
NEEDS = {
    "weft/View/MdspanForward.hpp": "weft/View/Mdspan.hpp",
    "weft/Device/Launch.hpp": "weft/DeviceRuntime.hpp",
}


@dataclass
class Header:
    path: str  # in the repository
    name: str  # as it is included
    public: str  # the public header that gives its names
    description: str
    declarations: list[Declaration] = field(default_factory=list)


def paths_by_name(root: Path) -> dict[str, str]:
    paths = dict(TEMPLATES)
    for component in ("core", *COMPONENTS):
        prefix = Path("weft", "" if component == "core" else component.capitalize())
        for path in (root / component / "src").rglob("*.h*"):
            name = prefix / path.relative_to(root / component / "src")
            paths[str(name)] = str(path.relative_to(root))
    return paths


def configured(template: str) -> str:
    """A generated header with every back end and library, on the template's lines."""
    for_each_gpu = re.compile(r"^using @Weft_GPU@[^;]*;", re.MULTILINE)
    text = for_each_gpu.sub(
        lambda m: "".join(m[0].replace("@Weft_GPU@", g) for g in GPUS), template
    )
    text = re.sub(r"#cmakedefine (WEFT_IMPL_GPU_HEADER).*", r"#define \1 <weft/Config.hpp>", text)
    text = text.replace("#cmakedefine WEFT_ENABLE", "#define WEFT_ENABLE")
    return re.sub(r"@\w+@", "unspecified", re.sub(r"#cmakedefine.*", "", text))


def preprocess(sources: dict[str, Source], public: list[str]) -> str:
    """Only Weft's own headers take part, so the result is the same on every machine."""
    lines = ["#include <weft/Base/Macros.hpp>", *(f"#undef {name}" for name in ANNOTATIONS)]
    in_core = [f"weft/{gpu}/{gpu}.hpp" for gpu in GPUS]
    lines += [f"#include <{name}>" for name in (CORE, *in_core, *public)]
    foreign = re.compile(r"^#\s*include\s*<(?!weft/).*", re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        for name, source in sources.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(foreign.sub("", source.code))
        options = ["-std=c++23", "-undef", "-nostdinc", "-CC", "-w", "-ftrack-macro-expansion=0"]
        command = ["g++", "-E", "-xc++", "-I.", *options, "-DWEFT_IMPL_DEVICE_COMPILER", "-"]
        return subprocess.check_output(command, input="\n".join(lines), text=True, cwd=folder)


def giver(includers: list[str], public: list[str]) -> str:
    """The public header that gives the last of a chain of includes."""
    if includers[-1] in public:
        return includers[-1]
    if includers[0] == CORE or includers[0] not in public:
        return NEEDS.get(includers[-1], CORE)
    return next(name for name in reversed(includers) if name in public)


def read_headers(root: Path, public: list[str]) -> list[Header]:
    paths = paths_by_name(root)
    texts = {name: (root / path).read_text() for name, path in paths.items()}
    texts.update({name: configured(texts[name]) for name in TEMPLATES})
    sources = {name: Source(text) for name, text in texts.items()}

    headers: dict[str, Header] = {}
    code: dict[str, list[tuple[int, str]]] = {name: [] for name in paths}
    includers: list[str] = []
    number = 0
    for line in preprocess(sources, public).split("\n"):
        if marker := re.match(r'# (\d+) "(?:\./)?([^"]*)" ?(\d?)', line):
            number, name = int(marker[1]), marker[2]
            if marker[3] == "1":
                includers.append(name)
                header = Header(
                    paths[name], name, giver(includers, public), sources[name].description()
                )
                headers.setdefault(name, header)
            elif marker[3] == "2":
                includers.pop()
            continue
        if includers and not line.lstrip().startswith("#"):
            code[includers[-1]].append((number, line))
        number += 1

    for name, header in headers.items():
        try:
            header.declarations = outline(tokenize(code[name]), sources[name])
        except (SyntaxError, IndexError, StopIteration) as error:
            raise SystemExit(f"{header.path}: cannot be read: {error!r}") from error
        header.declarations += macros(sources[name])
    return list(headers.values())
