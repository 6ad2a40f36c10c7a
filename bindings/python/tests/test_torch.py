"""`devmath.torch` on the CPU. `test_gpu.py` has what needs a GPU."""

import re
from pathlib import Path
from typing import Any

import devmath
import devmath.torch as dm
import numpy as np
import pytest
import torch
from devmath._catalog import is_float
from devmath._rows import FUNCTIONS
from support import (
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

#: Those that would need the digamma function.
WITHOUT_DERIVATIVES = {"lgamma", "lgamma_r", "tgamma"}


def is_differentiable(name: str) -> bool:
    signature = FUNCTIONS[name].signatures[0]
    return any(map(is_float, signature.arguments)) and any(map(is_float, signature.results))


@each_function
def test_every_function(name: str) -> None:
    python_name = FUNCTIONS[name].python_name
    for signature in FUNCTIONS[name].signatures:
        if is_chosen_by_types(signature):
            arguments = inputs(signature)
            for module in devmath, dm:
                results = getattr(module, python_name)(*map(as_tensor, arguments))
                assert_right(signature, arguments, tuple(map(as_array, as_tuple(results))))


def test_numbers_and_layouts() -> None:
    for dtype in "float16", "bfloat16", "float32", "float64":
        x = everyday(signature_of("exp", dtype), 600)[0].reshape(20, 30)
        tensor = as_tensor(x)
        assert_same(as_array(dm.pow(0.1, tensor.T[::2])), devmath.pow(0.1, x.T[::2]))
        assert_same(as_array(dm.fma(tensor[:, :1], 3, tensor[0])), devmath.fma(x[:, :1], 3, x[0]))
        assert_same(as_array(dm.ldexp(tensor, torch.arange(30))), devmath.ldexp(x, range(30)))
        assert_same(as_array(devmath.pow(tensor, np.float32(2))), devmath.pow(x, np.float32(2)))
        assert dm.exp(tensor.T).stride() == tensor.T.stride()
    assert dm.exp(torch.empty(0, 3)).shape == (0, 3)
    assert dm.exp(torch.ones(3, device="meta")).is_meta


def test_out_and_where() -> None:
    x = torch.arange(4.0)
    assert devmath.fmod(x, 2, out=x, where=x > 2) is x and x.tolist() == [0, 1, 2, 1]
    quotient = torch.empty(4, dtype=torch.int32)
    assert devmath.remquo(x, 1, None, quotient)[1] is quotient and quotient.tolist() == [0, 1, 2, 1]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: dm.rem(x, x), TypeError, "not supported for the input types"),
        (lambda x: dm.exp(x.cfloat()), TypeError, "not supported for the input types"),
        (lambda x: dm.pow(x, x[:2]), RuntimeError, "must match the size"),
        (lambda x: dm.exp(1.0), TypeError, "needs a tensor"),
        (lambda x: devmath.pow(x, np.ones(3)), TypeError, "not a ndarray"),
        (lambda x: dm.pown(x, x.long() << 40), OverflowError, "32 bits"),
        (lambda x: dm.rem(x.byte(), 300), OverflowError, "out of bounds"),
        (lambda x: devmath.exp(x, out=x.int()), TypeError, "cannot cast"),
        (lambda x: devmath.exp(x, order="C"), TypeError, "not order"),
        (lambda x: devmath.pow(*[x] * 4), TypeError, "from 2 to 3 positional"),
        (lambda x: devmath.exp(x.requires_grad_(), out=x), RuntimeError, "no gradient with out="),
        (
            lambda x: dm.lgamma(x.requires_grad_()).sum().backward(),
            NotImplementedError,
            "of lgamma",
        ),
    ],
)
def test_errors(call: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call(torch.ones(3))


def test_which_functions_lack_derivatives() -> None:
    lacking = {it for it in FUNCTIONS if is_differentiable(it) and not FUNCTIONS[it].derivatives}
    assert {it.removeprefix("cr_") for it in lacking} == WITHOUT_DERIVATIVES, (
        "add a row to kernels/derivatives.tsv"
    )
    table = (Path(__file__).parents[3] / "kernels/derivatives.tsv").read_text()
    assert set(" ".join(re.findall(r"^(\w.*?)\t", table, re.MULTILINE)).split()) <= set(FUNCTIONS)


@pytest.mark.parametrize("name", [it for it in FUNCTIONS if FUNCTIONS[it].derivatives])
def test_gradients_against_differences(name: str) -> None:
    """The functions that have only float32 are held to the gradient of their plain form."""
    signature = [it for it in FUNCTIONS[name].signatures if is_float(it.dtype)][-1]
    shape = [sum(map(is_float, signature.arguments))] * sum(map(is_float, signature.results))
    assert list(map(len, FUNCTIONS[name].derivatives)) == shape

    tensors = [as_tensor(it) for it in everyday(signature, 40)]
    tensors = [it.requires_grad_(it.is_floating_point()) for it in tensors]
    function = getattr(dm, name)
    if signature.dtype == "float32":
        plain = getattr(dm, name.partition("_")[2].replace("recip", "reciprocal"))
        floats = [it for it in tensors if it.requires_grad]
        totals = (torch.stack(as_tuple(f(*tensors))).sum() for f in (function, plain))
        ours, wanted = (torch.autograd.grad(total, floats) for total in totals)
        torch.testing.assert_close(ours, wanted, rtol=1e-2, atol=0)
        return
    for index, result in enumerate(as_tuple(function(*tensors))):
        for at, tensor in enumerate(tensors):
            if not (result.requires_grad and tensor.requires_grad):
                continue
            (gradient,) = torch.autograd.grad(result.sum(), tensor, retain_graph=True)
            step = 1e-7 * tensor.detach().abs().clamp(min=1e-3)
            lowest, low, high, highest = (
                as_tuple(function(*tensors[:at], tensor + it * step, *tensors[at + 1 :]))[index]
                for it in (-2, -1, 1, 2)
            )
            # Two points are too few next to a pole.
            error = abs((8 * (high - low) - (highest - lowest)) / (12 * step) - gradient)
            assert (error <= 1e-5 * abs(gradient) + 1e-15 * abs(result) / step).all(), (index, at)


def test_gradients_at_the_edges() -> None:
    def gradients(function: Any, *values: float) -> list[float]:
        tensors = [torch.tensor(it, requires_grad=True) for it in values]
        return [it.item() for it in torch.autograd.grad(function(*tensors), tensors)]

    assert gradients(dm.pow, 0.0, 2.0) == [0, 0]
    assert gradients(dm.pow, 0.0, 0.0)[0] == 0
    assert gradients(dm.hypot, 0.0, 0.0) == [0, 0]
    assert gradients(dm.tanh, 20.0) == pytest.approx([1.6993417e-17], 1e-6, 0)
    assert gradients(dm.sigmoid, 80.0) == pytest.approx([1.8048513e-35], 1e-6, 0)
    for function in dm.gelu, dm.gelu_tanh, dm.silu, dm.softplus:
        assert [*gradients(function, -1e30), *gradients(function, 1e30)] == [0, 1]


def model(x: torch.Tensor, scale: torch.Tensor) -> torch.Tensor:
    sine, cosine = dm.sincos(dm.mod_floor(x, 2.5))
    return dm.fma(dm.tanh(sine), scale, dm.pown(cosine, 3))


def test_second_gradients_and_broadcasts() -> None:
    x, scale = (
        torch.tensor(generator(it).random(it), requires_grad=True) for it in [(3, 5), (3, 1)]
    )
    assert torch.autograd.gradcheck(model, (x, scale), check_forward_ad=True)
    assert torch.autograd.gradgradcheck(model, (x, scale))


def test_a_broadcast_is_summed_by_halves() -> None:
    x = torch.tensor([1e8, 1, -1e8, 1, 1])
    dm.multiply(x, scale := torch.ones((), requires_grad=True)).sum().backward()
    assert scale.grad == 3
    dm.multiply(x[:0], scale).sum().backward()
    assert scale.grad == 3


@pytest.mark.parametrize(("backend", "is_dynamic"), [("inductor", False), ("aot_eager", True)])
def test_compiling_keeps_the_bits(backend: str, is_dynamic: bool) -> None:
    compiled = torch.compile(model, fullgraph=True, backend=backend, dynamic=is_dynamic)
    for rows in (7, 12) if is_dynamic else (7,):
        x = as_tensor(generator().uniform(-9, 9, (rows, 33)).astype("float32")).requires_grad_()
        scale = torch.linspace(1, 2, 33, requires_grad=True)
        outcomes = []
        for function in model, compiled:
            result = function(x, scale)
            gradients = torch.autograd.grad(result, (x, scale), x.detach())
            outcomes.append(tuple(map(as_array, (result, *gradients))))
        assert_same(*outcomes)


def test_the_plain_names_work_under_compile() -> None:
    x = torch.linspace(1, 2, 33)
    compiled = torch.compile(lambda x: devmath.exp(x + 1), backend="eager")
    assert torch.equal(compiled(x), dm.exp(x + 1))


def test_pytorchs_own_checks_of_an_operator() -> None:
    x = torch.rand(4, 3, requires_grad=True)
    torch.library.opcheck(torch.ops.devmath.remquo.default, (x.T, None, None, 0.3))
    torch.library.opcheck(torch.ops.devmath.pow.default, (x[0], None, x, None))


def test_function_transforms() -> None:
    x, scale = torch.linspace(0, 1, 12).reshape(4, 3), torch.linspace(1, 2, 3)
    assert torch.equal(torch.vmap(model, (0, None))(x, scale), model(x, scale))
    assert torch.equal(torch.func.grad(lambda x: dm.exp(x).sum())(x), dm.exp(x))
    assert torch.equal(torch.func.jvp(dm.exp, (x,), (x,))[1], x * dm.exp(x))
    by_rows = torch.func.jacrev(model, (0, 1))(x, scale)
    torch.testing.assert_close(torch.func.jacfwd(model, (0, 1))(x, scale), by_rows)
    torch.testing.assert_close(torch.autograd.functional.jacobian(model, (x, scale)), by_rows)
    assert torch.equal(torch.func.jvp(lambda x: dm.frexp(x + 4)[0], (x,), (x,))[1], x / 8)
