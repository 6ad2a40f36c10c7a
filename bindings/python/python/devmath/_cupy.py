"""The ufuncs' calls on CuPy's arrays."""

from collections.abc import Sequence
from typing import Any

import cupy
import numpy as np

from . import _driver
from ._gpu import Array
from ._promotion import Kind, bits, check_narrowing, kind_of_number, resolve


def as_ufunc(name: str, arguments: Sequence[Any], out: Sequence[Any], where: Any) -> list[Any]:
    signature = resolve(name, tuple(map(_kind, arguments)))
    outputs = [it for it in out if it is not None]
    if not all(isinstance(it, cupy.ndarray) for it in outputs):
        raise TypeError("with CuPy's arrays, each output must be one too")
    arrays = [it for it in (*arguments, *outputs, where) if isinstance(it, cupy.ndarray)]
    device = arrays[0].device
    if any(array.device != device for array in arrays):
        raise ValueError("the arrays are on different devices")
    shape = np.broadcast_shapes(*{array.shape for array in arrays})
    for given, dtype in zip(out, signature.results):
        if given is not None:
            _check_output(given, shape, dtype)

    with device:
        inputs = [_converted(value, dtype) for value, dtype in zip(arguments, signature.arguments)]
        results = [
            given
            if where is None and _is_writable_directly(given, dtype, inputs)
            else _empty(arrays, shape, dtype)
            for given, dtype in zip(out, signature.results)
        ]
        operands = [it if isinstance(it, int) else _array(it) for it in inputs + results]
        _driver.run(signature, operands, device.id, cupy.cuda.get_current_stream().ptr)
        for given, result in zip(out, results):
            if given is not None and given is not result:
                cupy.copyto(given, result, where=None if where is None else cupy.asarray(where))
    return [result if given is None else given for given, result in zip(out, results)]


def _kind(value: Any) -> Kind:
    if isinstance(value, (cupy.ndarray, np.generic)):
        return str(value.dtype.name)
    if isinstance(value, (int, float)):
        return kind_of_number(value)
    raise TypeError(f"an argument beside CuPy's arrays cannot be a {type(value).__name__}")


def _check_output(given: Any, shape: tuple[int, ...], dtype: str) -> None:
    if given.shape != shape:
        raise ValueError(f"an output of shape {given.shape} doesn't match the broadcast {shape}")
    if not np.can_cast(dtype, given.dtype, "same_kind"):
        raise TypeError(f"cannot cast a result from {dtype} to {given.dtype} with 'same_kind'")


def _converted(value: Any, dtype: str) -> Any:
    """An array of this dtype, or a number's bits."""
    if not isinstance(value, cupy.ndarray):
        return bits(value.item() if isinstance(value, np.generic) else value, dtype)
    check_narrowing(value, value.dtype.name, dtype)
    return value.astype(dtype, copy=False)


def _is_writable_directly(given: Any, dtype: str, inputs: Sequence[Any]) -> bool:
    """Whether `given` has this dtype, and is the same as each input or apart from it."""
    if given is None or given.dtype != dtype:
        return False
    return all(
        (_array(it), it.itemsize) == (_array(given), given.itemsize)
        or not cupy.may_share_memory(it, given)
        for it in inputs
        if isinstance(it, cupy.ndarray)
    )


def _empty(arrays: Sequence[Any], shape: tuple[int, ...], dtype: str) -> Any:
    """A new array, in the order of the first that has its shape."""
    like = next((array for array in arrays if array.shape == shape), None)
    return cupy.empty(shape, dtype) if like is None else cupy.empty_like(like, dtype)


def _array(array: Any) -> Array:
    return Array(array.data.ptr, array.shape, array.strides)
