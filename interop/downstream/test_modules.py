import gc
import os
import pickle
import subprocess
import sys
import weakref

import heat
import numpy as np
import pytest
import with_nanobind
import with_pybind11

ON_SIM = with_nanobind.space() == "Sim"
TYPES = "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 g c8 c16".split()


@pytest.fixture(params=[with_nanobind, with_pybind11], ids=["nanobind", "pybind11"])
def module(request):
    return request.param


class OnlyDlpack:
    def __init__(self, array):
        self.array = array

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)


class OldDlpack(OnlyDlpack):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__(stream=stream)


def run_python(code, **variables):
    environment = os.environ | variables
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=environment
    )


def test_numpy_and_kernels_share_a_view(module):
    values = module.count_shared(6)
    values[0] = 10
    module.scale(2, values[::2])
    assert values.tolist() == [20, 2, 6, 4, 10, 6]


@pytest.mark.skipif(ON_SIM, reason="kernels cannot reach numpy's own memory")
def test_the_example_shares_numpys_own_arrays():
    now, later = np.arange(12.0).reshape(3, 4) ** 2, np.zeros((4, 3))
    heat.smooth(later.T, now)
    assert later[1:3, 1].tolist() == [33.5, 44.5]


def test_modules_share_one_runtime():
    plate = heat.hot_plate(2, 3)
    with_pybind11.scale(0.5, plate[0])
    assert with_nanobind.sum(plate[0]) == 150
    assert with_nanobind.sum(with_pybind11.count_on_device(4)) == 10


def test_weft_starts_on_first_use_and_stops_once_at_exit():
    done = run_python(
        "import os, with_nanobind as a, with_pybind11 as b, numpy\n"
        "assert not a.is_initialized()\n"
        "os.environ['WEFT_PROFILE'] = 'summary'\n"
        "left = a.count_shared(3), b.count_on_device(3)\n"
        "assert b.is_initialized()\n"
        "a.keep(numpy.ones(3))"
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Weft profile") == done.stderr.count("weft::finalize") == 1
    assert "leak" not in done.stderr


def test_a_bad_setting_is_an_exception():
    done = run_python("import heat; heat.hot_plate(1, 1)", WEFT_NUM_THREADS="many")
    assert "RuntimeError: weft: the environment variable WEFT_NUM_THREADS" in done.stderr


@pytest.mark.parametrize("wrap", [lambda array: array, OnlyDlpack, OldDlpack])
def test_a_view_keeps_an_array_alive(module, wrap):
    array = np.arange(4.0)
    alive = weakref.ref(array)
    module.keep(wrap(array[1::2]))
    del array
    kept = module.kept()
    module.drop_kept()
    assert kept.tolist() == [1, 3]
    assert not kept.flags.writeable and np.shares_memory(kept, alive())
    module.keep(wrap(alive()))
    del kept
    gc.collect()
    assert alive() is not None
    module.drop_kept()
    assert alive() is None


@pytest.mark.parametrize("code", TYPES)
def test_every_type_crosses_and_returns(code):
    array = np.arange(12).astype(code).reshape(3, 4).T[1:, ::2]
    back = with_nanobind.same(array)
    assert back.dtype == array.dtype and back.strides == array.strides
    assert back.ctypes.data == array.ctypes.data


def test_empty_arrays_and_scalars_cross(module):
    assert module.rows(np.zeros((0, 3))).shape == (0, 3)
    assert module.count_shared(0).shape == (0,)
    assert module.columns(np.ones((5, 4))[:1, :1]).shape == (1, 1)
    assert with_nanobind.same(np.array(2.5)) == 2.5


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (np.zeros((2, 3), "f4"), "has float32 elements, but needs float64"),
        (np.zeros(3), "has rank 1, but needs rank 2"),
        (np.zeros((1,) * 20), "has rank 20, but needs rank 2"),
        (np.zeros((2, 4)), "has the extents (2, 4), but needs 3 in dimension 1"),
        (
            np.zeros((3, 2)).T,
            "has the extents (2, 3) and the strides (8, 16) in bytes, but needs C's",
        ),
        (np.zeros((2, 3))[::-1], "has the strides (-24, 8) in bytes, but needs multiples of 8"),
        (read_only(np.zeros((2, 3))), "is read-only, but needs to be writable"),
        (OnlyDlpack(read_only(np.zeros((2, 3)))), "is read-only, but needs to be writable"),
        (np.zeros((2, 3), ">f8"), "has its bytes swapped"),
        (np.zeros(49, "u1")[1:].view("f8").reshape(2, 3), "is at 0x"),
        (np.ma.zeros((2, 3)), "has a mask"),
        (np.zeros((2, 3), "O"), "has non-numeric elements"),
        (np.zeros((2, 3), "M8[s]"), "will not share its memory"),
        ([[1.0, 2.0, 3.0]], "is a list, but needs to be an array of numbers"),
    ],
)
def test_a_mismatch_names_the_argument(module, given, reason):
    for call in (lambda: module.rows(given), lambda: module.rows(points=given)):
        with pytest.raises(TypeError) as error:
            call()
        assert str(error.value).startswith(f'rows(): the argument "points" {reason}')


def test_methods_name_their_arguments_too(module):
    holder = module.Holder()
    holder.hold(np.zeros(2))
    with pytest.raises(TypeError, match='hold..: the argument "given" has int64'):
        holder.hold(np.zeros(2, "i8"))


def test_overloads_are_chosen_by_element_type(module):
    assert [module.either(np.zeros(1, code), 1) for code in ("f4", "f8")] == [32, 64]
    with pytest.raises(TypeError, match="needs float32\n.*needs float64"):
        module.either(np.zeros(1, "i4"), 1)


def test_a_function_keeps_its_documentation_and_pickles(module):
    assert "points: View[float64, (*, 3), C, Host]" in module.rows.__doc__
    assert pickle.loads(pickle.dumps(module.rows)) is module.rows


def test_errors_become_exceptions(module):
    with pytest.raises(RuntimeError, match='deep_copy to "short"'):
        module.fail()
    with pytest.raises(MemoryError, match="huge"):
        module.allocate(2**60)


@pytest.mark.skipif(not ON_SIM, reason="there is no device")
def test_device_memory_stays_on_the_device(module):
    values = module.count_on_device(4)
    assert repr(values) == "<weft.Array of float64, shape (4,), in Sim memory>"
    module.scale(3, values)
    assert module.sum(values) == module.sum(OldDlpack(values)) == 30
    with pytest.raises(TypeError, match="is in Sim memory, but needs to be in Host memory"):
        module.keep(values)
    with pytest.raises(TypeError, match='"values" is in Host memory, but needs to be in Sim'):
        module.sum(np.ones(3))
    with pytest.raises(TypeError, match="from_dlpack"):
        np.asarray(values)
    with pytest.raises(BufferError):
        values.__dlpack__(copy=True)


def test_pytorch_shares_its_tensors(module):
    torch = pytest.importorskip("torch")
    tensor = torch.zeros(2, 3, dtype=torch.float64)
    module.rows(tensor)[1, 2] = 5
    assert tensor[1, 2] == 5
    values = module.count_shared(3)
    module.scale(2, torch.from_dlpack(values))
    assert values.tolist() == [2, 4, 6]
    brain = torch.ones(3, dtype=torch.bfloat16)
    assert torch.from_dlpack(with_nanobind.same(brain)).data_ptr() == brain.data_ptr()
    with pytest.raises(TypeError, match='"points" will not share its memory'):
        module.rows(tensor.requires_grad_())


def test_jax_arrays_are_read_only(module):
    array = pytest.importorskip("jax.numpy").ones(3)
    assert module.either(array, 1) == 32
    for given in (array.reshape(1, 3), array.astype("bfloat16")):
        with pytest.raises(TypeError, match="read-only"):
            with_nanobind.same(given)
