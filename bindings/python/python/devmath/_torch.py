"""The calls on PyTorch's tensors: the operators, with their derivatives and the ufuncs' options."""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

from ._gradients import Derivatives
from ._operators import LIBRARY, OPERATORS, signature_of, slots_of, values_of


def call(name: str, *arguments: Any) -> Any:
    """The function's result or results. `torch.compile` traces this."""
    slots = slots_of(name, arguments)
    if torch._C._are_functorch_transforms_active() or forward_ad._current_level >= 0:
        return _Transformed.apply(name, *slots)  # type: ignore[no-untyped-call]
    return OPERATORS[name](*slots)


def as_ufunc(name: str, arguments: Sequence[Any], out: Sequence[Any], where: Any) -> list[Tensor]:
    if not all(given is None or isinstance(given, Tensor) for given in out):
        raise TypeError("with PyTorch's tensors, each output must be one too")
    is_recorded = any(isinstance(it, Tensor) and it.requires_grad for it in arguments)
    if is_recorded and torch.is_grad_enabled() and any(given is not None for given in out):
        raise RuntimeError(f"{name}() has no gradient with out=, but an argument requires one")
    results = call(name, *arguments)
    results = [results] if len(out) == 1 else results
    return [it if given is None else _copy(given, it, where) for given, it in zip(out, results)]


def _copy(given: Tensor, result: Tensor, where: Any) -> Tensor:
    if not torch.can_cast(result.dtype, given.dtype):
        raise TypeError(f"cannot cast a result from {result.dtype} to {given.dtype}")
    if where is not None:
        mask = torch.as_tensor(where, device=given.device)
        result = torch.where(mask, result.to(given), given)
    return given.copy_(result)


def _save(name: str, ctx: Any, inputs: Sequence[Any], output: Any) -> None:
    ctx.function, ctx.numbers = name, inputs[1::2]
    ctx.save_for_backward(*inputs[::2])


def _derivatives(ctx: Any) -> Derivatives:
    values = values_of([it for pair in zip(ctx.saved_tensors, ctx.numbers) for it in pair])
    return Derivatives(call, signature_of(ctx.function, values), values)


def _backward(ctx: Any, *incoming: Tensor) -> tuple[Tensor | None, ...]:
    """A gradient for each of the operator's slots, which are the last of the inputs."""
    are_needed = ctx.needs_input_grad[-2 * len(ctx.numbers) :: 2]
    gradients = _derivatives(ctx).backward(incoming, are_needed)
    return tuple(it for gradient in gradients for it in (gradient, None))


class _Transformed(torch.autograd.Function):
    """An operator under `torch.func` or in forward mode, for which it cannot have a rule itself."""

    generate_vmap_rule = True

    @staticmethod
    def forward(name: str, *slots: Any) -> Any:
        return OPERATORS[name](*slots)

    @staticmethod
    def setup_context(ctx: Any, inputs: Sequence[Any], output: Any) -> None:
        results = output if isinstance(output, tuple) else (output,)
        _save(inputs[0], ctx, inputs[1:], output)
        ctx.save_for_forward(*inputs[1::2])
        ctx.mark_non_differentiable(*(it for it in results if not it.is_floating_point()))
        ctx.shape, ctx.count = results[0].shape, sum(it.is_floating_point() for it in results)

    @staticmethod
    def backward(ctx: Any, *incoming: Tensor) -> tuple[Tensor | None, ...]:
        return None, *_backward(ctx, *incoming)

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Any:
        if ctx.count == 0:
            return None
        outgoing = _derivatives(ctx).forward(tangents[1::2], ctx.shape)
        return tuple(outgoing) if outgoing[1:] else outgoing[0]


for _name, _operator in OPERATORS.items():
    _setup = functools.partial(_save, _name)
    torch.library.register_autograd(_operator, _backward, setup_context=_setup, lib=LIBRARY)
