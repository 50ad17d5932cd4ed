"""Weft's files and text, against numpy's own."""

import itertools
import pickle

import numpy as np
import pytest
import with_nanobind as weft

TYPES = [np.dtype(code) for code in "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 g c8 c16".split()]


def extremes(dtype):
    if dtype.kind == "b":
        return np.array([[True, False, True], [False, False, True]])
    limits = np.iinfo(dtype) if dtype.kind in "iu" else np.finfo(dtype)
    small = [2, 3] if dtype.kind in "iu" else [limits.smallest_subnormal, 1 + limits.eps]
    array = np.array([[limits.min, limits.max, 0], [1, *small]], dtype)
    if dtype.kind == "c":
        array.imag = array.real[::-1]
    return array


def loader(dtype, rank=2):
    return getattr(weft, f"load_{dtype.name}_{rank}")


def is_lossless(source, target):
    """numpy also calls the casts of 64-bit integers to float64 safe."""
    is_rounded = source.kind in "iu" and source.itemsize == 8 and target.char in "dD"
    return np.can_cast(source, target, "safe") and not is_rounded


@pytest.mark.parametrize("source", TYPES, ids=str)
def test_numpys_files_load_in_every_form(source, tmp_path):
    path = str(tmp_path / "a.npy")
    values = extremes(source)
    for order, ends, version in itertools.product("CF", "<>", (1, 2, 3)):
        with open(path, "wb") as file:
            saved = values.astype(source.newbyteorder(ends), order=order)
            np.lib.format.write_array(file, saved, version=(version, 0))
        for target in TYPES:
            if is_lossless(source, target):
                assert np.array_equal(loader(target)(path), values.astype(target)), target
            else:
                with pytest.raises(RuntimeError, match="without loss"):
                    loader(target)(path)


@pytest.mark.parametrize("dtype", TYPES, ids=str)
def test_numpy_loads_ours(dtype, tmp_path):
    path = str(tmp_path / "a.npy")
    values = extremes(dtype)
    for array in (
        values,
        values.T,
        values[:, ::2],
        values[:0],
        np.broadcast_to(values[0], (2, 3)),
    ):
        weft.save(path, array)
        loaded = np.load(path)
        assert loaded.dtype == dtype and np.array_equal(loaded, array)


@pytest.mark.parametrize("shape", [(), (0,), (5,), (3, 0), (2, 3, 1, 4), (3, 2, 700, 800)])
def test_any_rank_goes_both_ways(shape, tmp_path):
    path = str(tmp_path / "a.npy")
    for order in "CF":
        values = np.array(np.random.default_rng(1).random(shape), order=order)
        np.save(path, values)
        assert np.array_equal(loader(values.dtype, len(shape))(path), values)
        weft.save(path, values)
        assert np.array_equal(np.load(path), values)


@pytest.mark.parametrize(
    ("write", "reason"),
    [
        (lambda file: np.save(file, np.array([{}])), "pickled"),
        (lambda file: pickle.dump(np.ones(3), file), "is a pickle"),
        (lambda file: np.savez(file, np.ones(3)), ".npz archive"),
        (lambda file: np.savetxt(file, np.ones(3)), "not a .npy file"),
        (lambda file: np.save(file, np.zeros(3, "f8,i4")), "records"),
        (lambda file: np.save(file, np.zeros(3, "M8[s]")), "M8"),
        (lambda file: np.save(file, np.zeros((1,) * 9)), "8 dimensions"),
        (lambda file: None, "cut short"),
    ],
)
def test_other_files_are_refused(write, reason, tmp_path):
    with open(tmp_path / "a.npy", "wb") as file:
        write(file)
    with pytest.raises(RuntimeError, match=reason):
        weft.load_float64_1(str(tmp_path / "a.npy"))


def random_numbers(random, shape):
    values = random.normal(size=shape) * 10.0 ** random.integers(-6, 10)
    values *= 10.0 ** (random.integers(0, 3, shape) * random.choice([0, 0, 1, 60]))
    values = values.round(random.choice([0, 1, 3, 30]))
    return np.where(
        random.random(shape) < random.choice([0, 0.2]), random.choice([0, np.nan, -np.inf]), values
    )


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("dtype", TYPES, ids=str)
def test_text_is_numpys(dtype):
    random = np.random.default_rng(2)
    shapes = [(1, 1), (2, 3), (3, 40), (40, 30), (2, 600), (0, 3)]
    shapes += [()] * 3 if dtype.char in "fdD" else []
    shapes += [(100,), (1001,), (2, 3, 2, 9), (7, 2, 8, 10)] if dtype.char == "d" else []
    for shape in shapes * 40:
        array = np.array(random_numbers(random, shape)).astype(dtype)
        if dtype.kind == "c":
            array.imag = random_numbers(random, shape)
        assert weft.text(array) == str(array)
