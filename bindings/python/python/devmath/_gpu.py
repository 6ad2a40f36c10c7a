"""Chooses the kernels for arrays in a GPU's memory, whichever library owns them."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ._catalog import Signature, storage
from ._kernel import Access, Kernel

#: The bytes of the widest load or store.
_VECTOR = 16

_Shape = tuple[int, ...]


class Array(NamedTuple):
    address: int
    shape: _Shape
    #: In bytes.
    strides: _Shape


class _Axis(NamedTuple):
    size: int
    #: That of each operand.
    strides: _Shape


class _Part(NamedTuple):
    """A launch, without the operands' addresses."""

    kernel: Kernel
    #: The count of threads, then the sizes.
    extent: _Shape
    #: For each operand, its offset and then its strides.
    steps: tuple[_Shape, ...]


def launches(
    signature: Signature, operands: Sequence[Array | int]
) -> Iterator[tuple[Kernel, list[int]]]:
    """Each kernel that a call needs, with its parameters.

    The operands are the arguments, each of which may be a number's bits, and then the results. All
    broadcast to the shape of the last.
    """
    layouts = tuple(
        None if isinstance(it, int) else Array(it.address % _VECTOR, it.shape, it.strides)
        for it in operands
    )
    for kernel, extent, steps in _parts(signature, layouts):
        parameters = list(extent)
        for operand, (offset, *strides) in zip(operands, steps):
            if isinstance(operand, int):
                parameters.append(operand)
            else:
                parameters += [operand.address + offset, *strides]
        yield kernel, parameters


@functools.lru_cache(maxsize=1024)
def _parts(signature: Signature, operands: tuple[Array | None, ...]) -> list[_Part]:
    axes = _axes(operands)
    inner, *outer = axes
    sizes = [storage(dtype).itemsize for dtype in signature.arguments + signature.results]
    lanes = _VECTOR // max(size for size, operand in zip(sizes, operands) if operand)

    def access(at: int) -> Access | None:
        """How a thread reaches an operand's elements for all its lanes, if it can."""
        if (operand := operands[at]) is None:
            return Access.NUMBER
        if inner.strides[at] == 0:
            return Access.ONE
        offsets = [operand.address, *(axis.strides[at] for axis in outer)]
        is_aligned = all(offset % (lanes * sizes[at]) == 0 for offset in offsets)
        return Access.VECTOR if inner.strides[at] == sizes[at] and is_aligned else None

    def part(accesses: Sequence[Access], lanes: int, start: int, end: int) -> _Part:
        extents = [(end - start) // lanes, *(axis.size for axis in outer)]
        threads = math.prod(extents)
        kernel = Kernel(signature, tuple(accesses), lanes, len(axes), 32 if threads < 2**32 else 64)
        steps = tuple(
            (start * stride, lanes * stride, *(axis.strides[at] for axis in outer))
            for at, stride in enumerate(inner.strides)
        )
        return _Part(kernel, (threads, *extents[:-1]), steps)

    vectors = [it for it in map(access, range(len(operands))) if it]
    singles = [Access.ONE if operand else Access.NUMBER for operand in operands]
    whole = inner.size // lanes * lanes if len(vectors) == len(operands) else 0
    parts = [part(vectors, lanes, 0, whole)] if whole else []
    parts.append(part(singles, 1, whole, inner.size))
    return [it for it in parts if it.extent[0] > 0]


def _axes(operands: tuple[Array | None, ...]) -> list[_Axis]:
    """As few axes as visit every element, in the order of the last operand's memory."""

    def stride(operand: Array | None, axis: int) -> int:
        if operand is None or -axis > len(operand.shape) or operand.shape[axis] == 1:
            return 0
        return operand.strides[axis]

    last = operands[-1]
    assert last, "a result is an array"
    given = [
        _Axis(last.shape[axis], tuple(stride(operand, axis) for operand in operands))
        for axis in range(-len(last.shape), 0)
        if last.shape[axis] != 1
    ]
    axes: list[_Axis] = []
    for axis in sorted(given, key=lambda axis: abs(axis.strides[-1])):
        if axes and axis.strides == tuple(axes[-1].size * it for it in axes[-1].strides):
            axes[-1] = _Axis(axes[-1].size * axis.size, axes[-1].strides)
        else:
            axes.append(axis)
    return axes or [_Axis(1, (0,) * len(operands))]
