"""`devmath.triton` through Triton's compiler and ptxas, and then in the simulator."""

# Triton evaluates annotations as if they were a kernel's code.
# mypy: disable-error-code="no-untyped-def,untyped-decorator"
from collections.abc import Sequence
from typing import Any

import devmath
import devmath.triton as dm
import numpy as np
import pytest
import simulator
import triton
import triton.language as tl
from devmath._catalog import Signature
from devmath._rows import FUNCTIONS
from support import Values, assert_right, assert_same, inputs, of_each_shape, signature_of
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

COUNT = 512
NVIDIA = GPUTarget("cuda", 90, 32)


@triton.jit
def apply(arguments, results, function: tl.constexpr):
    at = tl.program_id(0) * 256 + tl.arange(0, 256)
    values = function(*[tl.load(it + at) for it in arguments])
    if len(results) == 1:
        tl.store(results[0] + at, values)
    else:
        tl.store(results[0] + at, values[0])
        tl.store(results[1] + at, values[1])


def pointer(array: Values) -> str:
    return "*" + triton._utils.canonicalize_dtype(array.dtype.name)  # type: ignore[no-any-return]


def run(function: Any, arguments: Sequence[Values], dtypes: Sequence[str], **options: Any) -> Any:
    results = [np.ones(COUNT, dtype) for dtype in dtypes]
    types = {
        "arguments": tuple(map(pointer, arguments)),
        "results": tuple(map(pointer, results)),
        "function": "constexpr",
    }
    source = ASTSource(apply, types, {"function": function})
    kernel = triton.compile(source, target=options.pop("target", NVIDIA), options=options)
    arrays = [*arguments, *results]
    # Triton's last two parameters are for scratch memory.
    parameters = [array.ctypes.data for array in arrays] + [0, 0]
    simulator.launch(kernel.asm["ptx"], COUNT // 256, 128, parameters, arrays)
    return tuple(results)


@pytest.mark.parametrize("signature", of_each_shape(), ids=lambda it: it.symbol)
def test_each_shape_of_function(signature: Signature) -> None:
    arguments, function = inputs(signature), getattr(dm, FUNCTIONS[signature.name].python_name)
    assert_right(signature, arguments, run(function, arguments, signature.results))


@triton.jit
def mixed(x, n):
    return dm.divide(dm.mod_floor(x + x, 360), dm.ldexp(dm.exp(x), n)), dm.fma(-0.1, x, 2)


@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "float64"])
def test_numbers_adapt_to_the_tensors(dtype: str) -> None:
    x, n = inputs(signature_of("ldexp", dtype))
    with np.errstate(all="ignore"):
        quotient = devmath.divide(devmath.mod_floor(x + x, 360), devmath.ldexp(devmath.exp(x), n))
    results = run(mixed, [x, n], [dtype] * 2, enable_fp_fusion=True)
    assert_same(results, (quotient, devmath.fma(-0.1, x, 2)))


@triton.jit
def own_operators(x, y):
    return x % y, x / y


def test_tritons_own_operators_differ() -> None:
    x, y = inputs(signature_of("fmod", "float32"))
    results = run(own_operators, [x, y], ["float32"] * 2)
    for result, ours in zip(results, (devmath.fmod, devmath.divide)):
        with pytest.raises(AssertionError):
            assert_same(result, ours(x, y))


def test_errors_name_their_cause() -> None:
    x, n = np.ones(COUNT, "float32"), np.ones(COUNT, "int64")
    for function, arguments, options, message in [
        (dm.ldexp, [x, n], {}, "takes an int32"),
        (dm.rem, [x, x], {}, "not supported for the input types"),
        (dm.exp, [x], {"target": GPUTarget("hip", "gfx90a", 64)}, "NVIDIA"),
    ]:
        with pytest.raises(triton.CompilationError) as caught:
            run(function, arguments, ["float32"], **options)
        assert message in str(caught.value.__cause__)
