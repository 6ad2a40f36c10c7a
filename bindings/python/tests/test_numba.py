"""`devmath.numba` on the CPU, and through numba-cuda's compiler in the simulator."""

import ctypes
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

import devmath
import devmath.numba as dm
import numba
import numpy as np
import pytest
import simulator
from devmath import _core
from devmath._catalog import Signature
from devmath._numba import _type
from devmath._rows import FUNCTIONS
from numba import cuda
from support import (
    SIGNATURES,
    Values,
    assert_right,
    assert_same,
    inputs,
    of_each_shape,
)

COUNT = 512
EACH_THREAD = "i = cuda.grid(1)\n if i >= 0:"
SHAPES = of_each_shape()


def loop(signature: Signature, head: str) -> Any:
    """A function of an array for each operand, which applies the function under `head`."""
    arguments = [f"a{at}" for at in range(len(signature.arguments))]
    results = [f"r{at}" for at in range(len(signature.results))]
    stores, loads = (", ".join(f"{it}[i]" for it in names) for names in (results, arguments))
    call = f"dm.{FUNCTIONS[signature.name].python_name}({loads})"
    names = {"dm": dm, "cuda": cuda}
    exec(f"def apply({', '.join(arguments + results)}):\n {head}\n  {stores} = {call}", names)
    return names["apply"]


def simulate(function: Any, arrays: Sequence[Values]) -> None:
    # Numba cannot store through a pointer to a boolean.
    dtypes = [array.dtype.name.replace("bool", "uint8") for array in arrays]
    pointers = tuple(numba.types.CPointer(_type(dtype)) for dtype in dtypes)
    # Numba asks the GPU which architecture to compile a called function for.
    device = SimpleNamespace(compute_capability=(9, 0))
    with mock.patch("numba.cuda.dispatcher.get_current_device", lambda: device):
        ptx, _ = cuda.compile_ptx(function, pointers, cc=(9, 0), fastmath=True)
    simulator.launch(ptx, COUNT // 128, 128, [array.ctypes.data for array in arrays], arrays)


@pytest.mark.parametrize(
    "signature", [it for it in SHAPES if "float16" not in it.dtype], ids=lambda it: it.symbol
)
def test_each_shape_on_the_cpu(signature: Signature) -> None:
    arguments, results = inputs(signature), [np.ones(COUNT, it) for it in signature.results]
    numba.njit(loop(signature, "for i in range(len(r0)):"))(*arguments, *results)
    assert_right(signature, arguments, tuple(results))


@pytest.mark.parametrize("signature", SHAPES, ids=lambda it: it.symbol)
def test_each_shape_as_ptx(signature: Signature) -> None:
    arguments, results = inputs(signature), [np.ones(COUNT, it) for it in signature.results]
    simulate(loop(signature, EACH_THREAD), arguments + results)
    assert_right(signature, arguments, tuple(results))


def test_the_scalar_form_of_every_function() -> None:
    prototype = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
    for signature in SIGNATURES:
        arguments = inputs(signature, 64)
        cases, words = np.zeros((64, _core.MAX_ARGUMENTS), "uint64"), np.zeros((64, 2), "uint64")
        for at, column in enumerate(arguments):
            cases[:, at] = column.view(f"u{column.itemsize}")
        function = prototype(_core.scalar_address(signature.name, signature.suffix))
        for case, row in zip(cases, words):
            function(case.ctypes.data, row.ctypes.data)
        results = tuple(
            words[:, at].astype(f"u{np.dtype(dtype).itemsize}").view(dtype)
            for at, dtype in enumerate(signature.results)
        )
        assert_right(signature, arguments, results)


def test_arrays_promotion_and_parallel_loops() -> None:
    def compute(x: Values) -> Any:
        scaled = np.empty_like(x)
        for i in numba.prange(len(x)):
            scaled[i] = dm.ldexp(x[i], i)
        return scaled, dm.pow(x, x[0]), dm.exp(1), dm.mod_floor(-7, 2), dm.pown(-1.0, 2**32)

    x = np.linspace(1, 2, 100, dtype="float32")
    *arrays, e, remainder, overflowed = numba.njit(parallel=True, fastmath=True)(compute)(x)
    assert_same(tuple(arrays), (devmath.ldexp(x, np.arange(100)), devmath.pow(x, x[0])))
    assert (e, remainder) == (np.e, 1) and np.isnan(overflowed)


def test_an_earlier_call_does_not_widen_a_later_one() -> None:
    exp = numba.njit(lambda x: dm.exp(x))
    for x in np.ones(3), np.ones(3, "float32"):
        assert_same(exp(x), devmath.exp(x))


def test_wrong_types_do_not_compile() -> None:
    with pytest.raises(numba.TypingError, match="not supported for the input types"):
        numba.njit(lambda x: dm.rem(x, x))(1.5)


def test_a_cached_function_runs_in_another_process(tmp_path: Path) -> None:
    (program := tmp_path / "program.py").write_text(
        "import numba, devmath.numba as dm\n"
        "@numba.njit(cache=True)\n"
        "def f(x): return dm.fmod(x, 7.0)\n"
        "print(f(1e30), len(f.stats.cache_hits))\n"
    )
    outputs = [subprocess.check_output([sys.executable, program]) for _ in range(2)]
    assert outputs == [b"5.0 0\n", b"5.0 1\n"]
