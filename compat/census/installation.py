"""What an installed package gives a project that calls find_package(Kokkos)."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gaps import CensusError, Gap


@dataclass(frozen=True)
class Package:
    prefix: Path
    # By the kinds that describe/CMakeLists.txt writes: each name, with its value.
    facts: dict[str, dict[str, str]]

    @property
    def version(self) -> str:
        return self.facts["variable"]["Kokkos_VERSION"]

    @property
    def folders(self) -> list[Path]:
        """Its own include folders, and not those of what it depends on."""
        folders = [Path(folder).resolve() for folder in self.facts["folder"]]
        return [folder for folder in folders if folder.is_relative_to(self.prefix.resolve())]

    @property
    def flags(self) -> list[str]:
        return [
            *(f"-I{folder}" for folder in self.folders),
            *(f"-D{definition}" for definition in self.facts.get("definition", {})),
            *(
                ["-fopenmp"]
                if "OPENMP" in self.facts["variable"].get("Kokkos_DEVICES", "")
                else []
            ),
        ]

    def files(self) -> set[str]:
        """Its programs, libraries and CMake files."""
        return {
            *(f"bin/{path.name}" for path in self.prefix.glob("bin/*")),
            *(f"lib/{path.name.split('.')[0]}" for path in self.prefix.glob("lib*/lib*")),
            *(
                f"cmake/{path.name}"
                for path in Path(self.facts["variable"]["Kokkos_DIR"]).glob("*.cmake")
                if "-" not in path.name  # those are named for the build type
            ),
        }


def find(prefix: Path, version: str = "") -> Package:
    """Weft reports `version`, if one is given."""
    if not any(prefix.glob("lib*/cmake/Kokkos*/KokkosConfig.cmake")):
        raise CensusError(f"{prefix} has no lib/cmake/Kokkos; give the prefix of an installation")
    with tempfile.TemporaryDirectory() as build:
        command = ["cmake", "-S", str(Path(__file__).parent / "describe"), "-B", build]
        command += [f"-DKokkos_ROOT={prefix.resolve()}"]
        command += [f"-DWeft_KOKKOS_VERSION={version}"] if version else []
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            raise CensusError(f"find_package(Kokkos) fails for {prefix}:\n{run.stderr}")
        facts: dict[str, dict[str, str]] = {}
        for line in (Path(build) / "facts.txt").read_text().splitlines():
            if found := re.match(r"(\w+)\t([^\t]+)\t?(.*)", line):
                facts.setdefault(found[1], {})[found[2]] = found[3]
    return Package(prefix, facts)


def compare(kokkos: Package, weft: Package) -> Iterator[Gap]:
    for name in kokkos.files() - weft.files():
        yield Gap("CMake", "installed file", name)
    for kind in ("target", "property", "variable", "command"):
        ours = weft.facts.get(kind, {})
        for name, value in kokkos.facts.get(kind, {}).items():
            if kind == "property" and name.split()[0] not in weft.facts.get("target", {}):
                continue
            if kind == "variable" and value.upper() in ("", "OFF", "FALSE"):
                continue  # if() cannot tell it from one that is not set
            if name not in ours:
                yield Gap("CMake", f"CMake {kind}", name)
            elif name.endswith(" TYPE") and value.startswith("INTER") != ours[name].startswith(
                "INTER"
            ):
                yield Gap("CMake", "CMake property", name, value)
