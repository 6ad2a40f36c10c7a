"""The kernels for CuPy's arrays and PyTorch's tensors, in the simulator."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pytest
import simulator
from devmath._catalog import Signature
from devmath._gpu import Array, launches
from devmath._kernel import THREADS, Access, Kernel
from devmath._rows import FUNCTIONS
from support import (
    Values,
    assert_right,
    assert_same,
    each_function,
    expected,
    inputs,
    of_each_shape,
    signature_of,
)


def run(signature: Signature, operands: Sequence[Values | int]) -> list[Kernel]:
    """Each array must be a view of one that owns its memory, or such a one."""
    arrays = [it for it in operands if not isinstance(it, int)]
    memory = [it if it.base is None else it.base for it in arrays]
    described = [
        it if isinstance(it, int) else Array(it.ctypes.data, it.shape, it.strides)
        for it in operands
    ]
    kernels = []
    for kernel, parameters in launches(signature, described):
        simulator.launch(kernel.ptx(), -(-parameters[0] // THREADS), THREADS, parameters, memory)
        kernels.append(kernel)
    return kernels


def room(signature: Signature, shape: tuple[int, ...]) -> list[Values]:
    return [np.ones(shape, dtype) for dtype in signature.results]


@each_function
def test_every_function(name: str) -> None:
    for signature in FUNCTIONS[name].signatures:
        arguments, results = inputs(signature), room(signature, (512,))
        (kernel,) = run(signature, arguments + results)
        assert set(kernel.accesses) == {Access.VECTOR}
        assert_right(signature, arguments, tuple(results))


@pytest.mark.parametrize("signature", of_each_shape(), ids=lambda it: it.symbol)
def test_tails_and_numbers(signature: Signature, tmp_path: Path) -> None:
    arguments, results = inputs(signature, 301), room(signature, (301,))
    operands: list[Values | int] = [*arguments, *results]
    if len(arguments) > 1:
        arguments[-1] = np.array(arguments[-1][0])
        operands[len(arguments) - 1] = int(arguments[-1].view(f"u{arguments[-1].itemsize}"))
    whole, tail = run(signature, operands)
    assert whole.lanes > 1 and tail.lanes == 1
    assert_right(signature, arguments, tuple(results))
    (source := tmp_path / "kernel.ptx").write_text(whole.ptx())
    subprocess.run(["ptxas", "-Werror", "-arch=sm_75", source, "-o", tmp_path / "out"], check=True)


@pytest.mark.parametrize(
    ("x", "y", "out", "axes", "lanes"),
    [
        (np.s_[:], np.s_[:], np.s_[:], 1, [4]),
        (np.s_[:], np.s_[0, 0], np.s_[:], 2, [4]),
        (np.s_[:], np.s_[:, :, :1], np.s_[:], 2, [4]),
        (np.s_[:, :1], np.s_[:1], np.s_[:], 3, [4]),
        (np.s_[..., :7], np.s_[..., :7], np.s_[..., :7], 2, [4, 1]),
        (np.s_[..., 1:], np.s_[..., :7], np.s_[..., :7], 2, [1]),
        (np.s_[..., ::2], np.s_[::-1, :, ::-2], np.s_[..., 1::2], 3, [1]),
        (np.s_[0, 0, 0, ...], np.s_[1, 1, 1, ...], np.s_[2, 2, 2, ...], 1, [1]),
        (np.s_[:0], np.s_[:0], np.s_[:0], 0, []),
    ],
)
@pytest.mark.parametrize("is_transposed", [False, True])
def test_layouts(
    x: slice, y: slice, out: slice, axes: int, lanes: list[int], is_transposed: bool
) -> None:
    signature = signature_of("fmod", "float32")
    first, second = (it.reshape(5, 30, 8) for it in inputs(signature, 1200))
    results, wanted = np.ones_like(first), np.ones_like(first)
    operands = [first[x], second[y], results[out]]
    wanted[out] = expected(signature, operands[:2])[0]
    if is_transposed:
        operands = [np.broadcast_to(it, operands[2].shape).T for it in operands]
    kernels = run(signature, operands)
    assert [(kernel.axes, kernel.lanes) for kernel in kernels] == [(axes, it) for it in lanes]
    assert_same(results, wanted)


def test_an_index_of_64_bits() -> None:
    signature, shape = signature_of("exp", "float32"), (2**31, 7)
    ((kernel, parameters),) = launches(signature, [Array(4, (7,), (4,)), Array(4, shape, (28, 4))])
    assert (kernel.index_bits, parameters[0]) == (64, 7 * 2**31)
    x, results = np.arange(7, dtype="float32"), np.ones((THREADS, 7), "float32")
    parameters[2], parameters[5] = x.ctypes.data, results.ctypes.data
    simulator.launch(kernel.ptx(), 7, THREADS, parameters, [x, results])
    assert_right(signature, [np.tile(x, (THREADS, 1))], results)
