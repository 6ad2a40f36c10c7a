"""The calls on CuPy's arrays and on CUDA tensors: with stand-ins, and on a GPU if there is one."""

import sys
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

import cupy
import devmath
import mock_gpu
import numpy as np
import pytest
import torch
from devmath import _cupy, _driver, _operators
from support import assert_same, generator
from tensors import as_array, as_tensor


@pytest.fixture
def install(monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[[mock_gpu.Driver], None]]:
    def forget() -> None:
        _driver._context.cache_clear()
        _driver._load.cache_clear()

    def install(driver: mock_gpu.Driver) -> None:
        forget()
        monkeypatch.setattr(_driver, "_library", lambda: driver.library)
        monkeypatch.setattr(_driver, "launches", driver.launches)
        monkeypatch.setitem(sys.modules, "cupy", mock_gpu.CUPY)
        monkeypatch.setattr(_cupy, "cupy", mock_gpu.CUPY)
        stream = SimpleNamespace(cuda_stream=mock_gpu.STREAM)
        monkeypatch.setattr(torch.cuda, "current_stream", lambda _: stream)
        monkeypatch.setitem(_operators.COMPUTERS, "cpu", _operators.COMPUTERS["cuda"])

    yield install
    forget()


@pytest.fixture(params=["cupy", "torch", "mock cupy", "mock torch"])
def library(request: pytest.FixtureRequest, install: Any) -> tuple[Any, Any]:
    """What sends an array to the device, and what fetches it."""
    if "mock" in request.param:
        install(mock_gpu.Driver())
    elif not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    return {
        "cupy": (cupy.asarray, cupy.asnumpy),
        "torch": (lambda it: as_tensor(it).cuda(), as_array),
        "mock cupy": (mock_gpu.CUPY.asarray, np.asarray),
        "mock torch": (lambda it: as_tensor(it).clone(), as_array),
    }[request.param]


@pytest.mark.parametrize(
    "call",
    [
        lambda x, n: devmath.pow(0.1, x.T[::2]),
        lambda x, n: devmath.fma(x[:, :1], 3, x[0]),
        lambda x, n: devmath.mod_floor(x[1:, 3:], np.float32(0.7)),
        lambda x, n: devmath.mod_floor(n, -7),
        lambda x, n: devmath.ldexp(x, n),
        lambda x, n: devmath.exp(n),
        lambda x, n: devmath.exp(x[:0]),
        lambda x, n: devmath.exp(x, out=x),
        lambda x, n: devmath.exp(x[:-1], x[1:]),
        lambda x, n: devmath.exp(x[0], out=x),
        lambda x, n: devmath.exp(x, out=x, where=n > 0),
        lambda x, n: devmath.frexp(x, out=(None, x * 0))[1],
    ],
)
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_calls_are_numpys(library: tuple[Any, Any], call: Any, dtype: str) -> None:
    send, fetch = library
    x, n = generator().uniform(-5, 5, (50, 64)).astype(dtype), np.arange(-32, 32)
    assert_same(fetch(call(send(x), send(n))), call(x, n))


def test_errors(library: tuple[Any, Any]) -> None:
    send, _ = library
    x, n = send(np.ones(3)), send(np.full(3, 2**40))
    cases: list[tuple[Callable[[], Any], Any]] = [
        (lambda: devmath.pown(x, n), OverflowError),
        (lambda: devmath.rem(x, x), TypeError),
        (lambda: devmath.pow(x, np.ones(3)), TypeError),
        (lambda: devmath.pow(x, x[:2]), (ValueError, RuntimeError)),
        (lambda: devmath.exp(x, out=x[:2]), (ValueError, RuntimeError)),
        (lambda: devmath.exp(x, out=n), TypeError),
        (lambda: devmath.exp(np.ones(3), out=x), TypeError),
    ]
    for call, error in cases:
        with pytest.raises(error):
            call()


def test_the_drivers_refusals_are_named(install: Any) -> None:
    for driver, message in [
        (mock_gpu.Driver(capability=(7, 0)), "needs sm_75 or later, not sm_70"),
        (mock_gpu.Driver(launch_status=2), "cuLaunchKernel failed: out of memory"),
    ]:
        install(driver)
        with pytest.raises(RuntimeError, match=message):
            devmath.exp(mock_gpu.CUPY.asarray([1.0]))
        assert not driver.contexts
