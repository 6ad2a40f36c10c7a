"""Every route on a real GPU. Without one, these are reported as skipped."""

import subprocess
import sys
from pathlib import Path

import cupy
import devmath
import devmath.torch as dm
import devmath.triton
import numpy as np
import pytest
import test_numba
import test_triton
import torch
from devmath._catalog import Signature
from devmath._numpy import UFUNCS
from devmath._rows import FUNCTIONS
from numba import cuda
from support import (
    Values,
    as_tuple,
    assert_right,
    assert_same,
    each_function,
    everyday,
    generator,
    inputs,
    is_chosen_by_types,
    signature_of,
)
from tensors import as_array, as_tensor
from test_torch import model

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


def on_gpu(array: Values) -> torch.Tensor:
    return as_tensor(array).cuda()


def signatures(name: str) -> list[Signature]:
    return [it for it in FUNCTIONS[name].signatures if is_chosen_by_types(it)]


@each_function
def test_every_function(name: str) -> None:
    for signature in signatures(name):
        arguments = inputs(signature, 2**16 + 1)
        for send, fetch in (cupy.asarray, cupy.asnumpy), (on_gpu, as_array):
            results = UFUNCS[name](*map(send, arguments))
            assert_right(signature, arguments, tuple(map(fetch, as_tuple(results))))


@each_function
def test_every_function_in_triton(name: str) -> None:
    function = getattr(devmath.triton, FUNCTIONS[name].python_name)
    for signature in signatures(name):
        arguments = inputs(signature, 4096)
        results = tuple(on_gpu(np.ones(4096, dtype)) for dtype in signature.results)
        test_triton.apply[(4096 // 256,)](tuple(map(on_gpu, arguments)), results, function)
        assert_right(signature, arguments, tuple(map(as_array, results)))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_in_numba(name: str) -> None:
    for signature in signatures(name):
        if "float16" not in signature.dtype:
            arguments = inputs(signature, 4096)
            results = [cuda.device_array(4096, dtype) for dtype in signature.results]
            kernel = cuda.jit(fastmath=True)(test_numba.loop(signature, test_numba.EACH_THREAD))
            kernel[32, 128](*map(cuda.to_device, arguments), *results)
            assert_right(signature, arguments, tuple(it.copy_to_host() for it in results))


def test_streams_graphs_and_long_arrays() -> None:
    x = torch.zeros(2**20, device="cuda")
    dm.exp(x)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        y = dm.exp(x)
    x.fill_(1)
    graph.replay()
    assert (y == float(devmath.exp(np.float32(1)))).all()
    stream = cupy.cuda.Stream(non_blocking=True)
    with stream:
        z = devmath.exp(values := cupy.zeros(2**20))
        stream.begin_capture()
        devmath.exp(values, out=z)
        captured = stream.end_capture()
        values.fill(1)
        captured.launch()
        assert (z == np.e).all()
    rows = torch.arange(7, dtype=torch.int8, device="cuda").expand(2**32 // 7 + 9, 7)
    assert dm.rem(rows, 4)[[0, -1]].tolist() == [[0, 1, 2, 3, 0, 1, 2]] * 2


@pytest.mark.parametrize(
    "name", [name for name, it in FUNCTIONS.items() if it.derivatives and it.is_reproducible]
)
def test_gradients_are_the_cpus(name: str) -> None:
    for dtype in "bfloat16", "float32", "float64":
        first, *others = everyday(signature_of(name, dtype), 777)
        outcomes = []
        for send in as_tensor, on_gpu:
            tensors = [send(np.tile(first, (13, 1))), *map(send, others)]
            floats = [it.requires_grad_() for it in tensors if it.is_floating_point()]
            results = [it for it in as_tuple(getattr(dm, name)(*tensors)) if it.requires_grad]
            weights = [send(generator().normal(size=(13, 777)).astype(dtype))] * len(results)
            outcomes.append(tuple(map(as_array, torch.autograd.grad(results, floats, weights))))
        assert_same(outcomes[0], outcomes[1], dtype)


@pytest.mark.parametrize("mode", ["default", "reduce-overhead"])
def test_compiled_gradients_are_the_cpus(mode: str) -> None:
    values = [generator(it).uniform(-9, 9, it).astype("float32") for it in [(70, 33), (33,)]]
    compiled, outcomes = torch.compile(model, fullgraph=True, mode=mode), []
    for function, send in [(model, as_tensor)] + [(compiled, on_gpu)] * 3:
        x, scale = (send(it).requires_grad_() for it in values)
        result = function(x, scale)
        gradients = torch.autograd.grad(result, (x, scale), x.detach())
        outcomes.append(tuple(map(as_array, (result, *gradients))))
    assert_same(outcomes[0], outcomes[-1])


@pytest.mark.parametrize(
    ("call", "result"),
    [
        ("use_in_triton", "torch.compile(torch.sinh)(torch.tensor(x).cuda()).cpu().numpy()"),
        ("use_in_xla", "np.asarray(jax.numpy.log1p(jax.numpy.asarray(x)))"),
        ("use_in_numba", "numba.vectorize(['f4(f4)'], target='cuda')(lambda x: math.sinh(x))(x)"),
    ],
)
def test_unchanged_programs(call: str, result: str, tmp_path: Path) -> None:
    """NVIDIA's file goes first, so that a cache on disk has its code."""
    library = result.removeprefix("np.asarray(").partition(".")[0]
    (program := tmp_path / "program.py").write_text(
        f"import math, os, sys, devmath, numpy as np, {library}\n"
        "os.environ['XLA_PYTHON_CLIENT_PREALLOCATE'] = 'false'\n"
        f"if sys.argv[1:]: devmath.{call}()\n"
        "x = np.linspace(0.5, 9, 10**5, dtype='float32')\n"
        f"print(np.array_equal({result}, devmath.{'log1p' if library == 'jax' else 'sinh'}(x)))\n"
    )
    outputs = [subprocess.check_output([sys.executable, program, *it]) for it in ([], ["ours"])]
    assert outputs == [b"False\n", b"True\n"]
