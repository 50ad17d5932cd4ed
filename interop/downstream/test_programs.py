"""Fortran, gdb and the manual's pages. The variables name what scripts/check-interop has built."""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(os.environ["WEFT_TEST_SOURCE"])
WORK = Path(os.environ["WEFT_TEST_WORK"])


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def blocks_of(page, languages):
    return re.findall(
        rf"^```(?:{languages})\n(.*?)^```", (SOURCE / "docs" / page).read_text(), re.M | re.S
    )


@pytest.mark.parametrize("language", ["python", "fortran"])
def test_a_page_shows_its_example_as_it_is(language):
    files = [
        path.read_text() for path in (SOURCE / "examples" / language).iterdir() if path.is_file()
    ]
    blocks = blocks_of(f"{language}.md", "cpp|cmake|fortran")
    assert len(blocks) >= 2
    for block in blocks:
        assert any(block in text for text in files), block


def test_the_python_page_prints_what_it_shows():
    result = doctest.testfile(
        str(SOURCE / "docs/python.md"), module_relative=False, optionflags=doctest.ELLIPSIS
    )
    assert result.attempted > 0 and result.failed == 0


def test_the_fortran_example_prints_what_its_page_shows():
    done = run(WORK / "fortran/axpy")
    assert (done.returncode, done.stdout) == (0, blocks_of("fortran.md", "text")[0])


def test_fortran_shares_arrays_and_gets_errors():
    done = run(WORK / "downstream/arrays")
    lines = [line.strip() for line in done.stdout.splitlines()]
    assert lines[:4] == [
        "1 weft: initialize was called a second time",
        "1 1 3 4 -1 10 -1 11 -1 0 -1 1 3",
        "1",
        "1",
    ], done.stderr
    assert "strides (16, 32) in bytes, but needs Fortran's order" in lines[4]
    assert lines[5] == '1 weft: the array "columns" has rank 1, but needs rank 2'
    assert lines[6] == '1 weft: the array "columns" has float32 elements, but needs float64'
    assert lines[7].startswith("2 weft: out of")
    assert done.returncode != 0 and "finalize came after weft::finalize" in done.stderr


def in_gdb(commands):
    start = [
        f"source {WORK}/prefix/share/weft/weft_gdb.py",
        "break stop_here",
        "run",
        "up",
        "echo START\\n",
    ]
    flags = [word for command in start + commands for word in ("-ex", command)]
    done = run(
        "gdb",
        "-nx",
        "-batch",
        "-iex",
        "set debuginfod enabled off",
        *flags,
        WORK / "downstream/debugged",
    )
    return done.stdout.partition("START\n")[2].splitlines(), done.stderr


def test_gdb_prints_what_its_page_shows():
    lines = blocks_of("printing.md", "console")[0].splitlines()
    printed, errors = in_gdb([line.removeprefix("(gdb) ") for line in lines[::2]])
    assert printed == lines[1::2], errors


def test_gdb_follows_every_layout():
    expected = {
        "block": 'View "a label that is too long to be a short string" with extents '
        "(2, 2, 2), LayoutStride = {(0, 0, 0) = 123, (0, 0, 1) = 124, (0, 1, 0) = 133...}",
        "block(1, 1, 1)": "234",
        "padded(1, 3, 1)": "234",
        "fixed(1, 1, 2)": "112",
        "triples(3, 1)": "232",
        "column[2]": "212",
        "one()": "11",
        "unowned": "View with extents (2), LayoutRight = {(0) = 0, (1) = 1}",
        "none": "View with no memory",
        "on_device(1)": "0",
    }
    printed, errors = in_gdb(
        ["set print elements 3", *(f"print {name}" for name in expected), "print a(2, 0)"]
    )
    assert [line.partition(" = ")[2] for line in printed] == list(expected.values()), errors
    assert "(2, 0) is outside the extents (2, 3)" in errors
