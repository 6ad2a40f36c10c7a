"""Each function as an operator of PyTorch's, which `torch.compile` calls and never rewrites.

An operator takes each argument twice, as a tensor and as a number, one of which is `None`.
"""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from . import _core, _driver
from ._catalog import Function, Signature
from ._gpu import Array
from ._promotion import Kind, bits, check_narrowing, resolve, stored
from ._rows import FUNCTIONS

LIBRARY = torch.library.Library("devmath", "FRAGMENT")
OPERATORS: dict[str, Any] = {}

_typed_ufunc = functools.cache(_core.make_typed_ufunc)


def slots_of(name: str, arguments: Sequence[Any]) -> list[Any]:
    """What the operator takes for these tensors and numbers."""
    slots: list[Any] = []
    for value in arguments:
        if isinstance(value, np.generic):
            value = torch.as_tensor(value)
        if isinstance(value, Tensor):
            slots += [value, None]
        elif isinstance(value, (int, float, torch.SymInt, torch.SymFloat)):
            slots += [None, value]
        else:
            raise TypeError(f"{name}() takes tensors and numbers, not a {type(value).__name__}")
    if all(tensor is None for tensor in slots[::2]):
        raise TypeError(f"{name}() needs a tensor among its arguments")
    return slots


def apply(name: str, *arguments: Any) -> Any:
    return OPERATORS[name](*slots_of(name, arguments))


def values_of(slots: Sequence[Any]) -> list[Any]:
    """Each argument, as a tensor or a number."""
    return [number if it is None else it for it, number in zip(slots[::2], slots[1::2])]


def _kind(value: Any) -> Kind:
    if isinstance(value, Tensor):
        return str(value.dtype).removeprefix("torch.")
    if isinstance(value, bool):
        return "bool"
    return int if isinstance(value, (int, torch.SymInt)) else float


def signature_of(name: str, values: Sequence[Any]) -> Signature:
    return resolve(name, tuple(map(_kind, values)))


def _is_number(tensor: Tensor) -> bool:
    """Whether it goes with any device's tensors, as in PyTorch's own operators."""
    return tensor.ndim == 0 and tensor.is_cpu


def _allocate(name: str, values: Sequence[Any]) -> tuple[Signature, list[Tensor]]:
    """The signature of a call, and room for its results in the order of its first tensor."""
    signature = signature_of(name, values)
    tensors = [value for value in values if isinstance(value, Tensor)]
    devices = {it.device for it in tensors if not _is_number(it)} or {tensors[0].device}
    if len(devices) > 1:
        raise RuntimeError(f"{name}() has tensors on {' and '.join(sorted(map(str, devices)))}")
    like, device = (
        torch.broadcast_tensors(*tensors)[0] if tensors[1:] else tensors[0],
        devices.pop(),
    )
    dtypes = [getattr(torch, dtype) for dtype in signature.results]
    return signature, [torch.empty_like(like, dtype=dtype, device=device) for dtype in dtypes]


def _converted(tensor: Tensor, dtype: str) -> Tensor:
    if (given := str(_kind(tensor))) == dtype:
        return tensor
    # PyTorch has no `max` for unsigned integers.
    check_narrowing(tensor.long() if given == "uint32" else tensor, given, dtype)
    return tensor.to(getattr(torch, dtype))


def _as_numpy(tensor: Tensor) -> NDArray[Any]:
    tensor = tensor.detach()
    return (tensor.view(torch.uint16) if tensor.dtype == torch.bfloat16 else tensor).numpy()


def _on_cpu(signature: Signature, values: Sequence[Any], results: Sequence[Tensor]) -> None:
    arrays = [
        _as_numpy(_converted(value, dtype)) if isinstance(value, Tensor) else stored(value, dtype)
        for value, dtype in zip(values, signature.arguments)
    ]
    _typed_ufunc(signature.name, signature.suffix)(*arrays, *map(_as_numpy, results))


def _on_gpu(signature: Signature, values: Sequence[Any], results: Sequence[Tensor]) -> None:
    values = [it.item() if isinstance(it, Tensor) and _is_number(it) else it for it in values]
    inputs = [
        _converted(value, dtype) if isinstance(value, Tensor) else bits(value, dtype)
        for value, dtype in zip(values, signature.arguments)
    ]
    operands = [it if isinstance(it, int) else _array(it) for it in (*inputs, *results)]
    ordinal = results[0].get_device()
    _driver.run(signature, operands, ordinal, torch.cuda.current_stream(ordinal).cuda_stream)


COMPUTERS = {"cpu": _on_cpu, "cuda": _on_gpu}


def _array(tensor: Tensor) -> Array:
    size = tensor.element_size()
    return Array(tensor.data_ptr(), tensor.shape, tuple(size * it for it in tensor.stride()))


def _batched(name: str, info: Any, axes: Sequence[int | None], *slots: Any) -> Any:
    """`torch.vmap`'s rule: the batch becomes an axis before all that the arguments broadcast on."""
    tensors = [(it, axis) for it, axis in zip(slots, axes) if isinstance(it, Tensor)]
    ndim = max(it.ndim - (axis is not None) for it, axis in tensors)
    moved = [
        it if axis is None else it.movedim(axis, 0)[(slice(None), *[None] * (ndim + 1 - it.ndim))]
        for it, axis in zip(slots, axes)
    ]
    return OPERATORS[name](*moved), 0


def _define(function: Function) -> None:
    name, operator = function.name, function.python_name
    parameters = ", ".join(f"Tensor? {it}, Scalar? {it}_number" for it in function.arguments)
    returned = ", ".join("Tensor" for _ in function.signatures[0].results)
    LIBRARY.define(f"{operator}({parameters}) -> ({returned})")
    OPERATORS[name] = handle = getattr(torch.ops.devmath, operator).default

    def implementation(*slots: Any, is_fake: bool = False) -> Any:
        values = values_of(slots)
        signature, results = _allocate(name, values)
        if not is_fake:
            COMPUTERS[results[0].device.type](signature, values, results)
        return tuple(results) if results[1:] else results[0]

    for device in COMPUTERS:
        LIBRARY.impl(operator, implementation, device.upper())
    fake = functools.partial(implementation, is_fake=True)
    torch.library.register_fake(handle, fake, lib=LIBRARY)
    torch.library.register_vmap(handle, functools.partial(_batched, name), lib=LIBRARY)


for _function in FUNCTIONS.values():
    _define(_function)
