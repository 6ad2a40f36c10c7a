"""Stand-ins for NVIDIA's driver and for CuPy, which need a GPU. Kernels run in the simulator."""

import ctypes
from collections.abc import Sequence
from contextlib import AbstractContextManager
from ctypes import POINTER, c_char_p, c_int, c_uint, c_uint64, c_void_p
from types import SimpleNamespace
from typing import Any

import numpy as np
import simulator
from devmath._catalog import Signature, storage
from devmath._gpu import Array, launches
from support import Values

CONTEXT, STREAM = 0x7777_0000_1000, 0x7777_0000_2000
Handle = POINTER(c_void_p)


class Driver:
    """Has the C prototypes of `cuda.h`, so that each argument goes through a real call."""

    def __init__(self, capability: tuple[int, int] = (9, 0), launch_status: int = 0) -> None:
        self.contexts: list[int] = []
        self.modules: list[str] = []
        self.memory: list[Values] = []
        self.launch_status = launch_status
        attributes = dict(zip((75, 76), capability))
        functions: dict[str, tuple[Any, ...]] = {
            "cuDeviceGet": (_store, POINTER(c_int), c_int),
            "cuDeviceGetAttribute": (lambda to, it, _: _store(to, attributes[it]), POINTER(c_int), c_int, c_int),
            "cuDevicePrimaryCtxRetain": (lambda to, _: _store(to, CONTEXT), Handle, c_int),
            "cuCtxPushCurrent_v2": (self.contexts.append, c_void_p),
            "cuCtxPopCurrent_v2": (lambda _: self.contexts.pop() - CONTEXT, Handle),
            "cuModuleLoadData": (self._load, Handle, c_char_p),
            "cuModuleGetFunction": (self._find, Handle, c_void_p, c_char_p),
            "cuLaunchKernel": (self._launch, c_void_p, *[c_uint] * 7, c_void_p, Handle, Handle),
            "cuGetErrorString": (lambda _, to: _store(to, b"out of memory"), c_int, POINTER(c_char_p)),
        }  # fmt: skip
        self.kept = [
            ctypes.CFUNCTYPE(c_int, *types)(lambda *them, f=function: f(*them) or 0)
            for function, *types in functions.values()
        ]
        # A library's functions do not say what they take.
        untyped = [ctypes.cast(it, ctypes.CFUNCTYPE(c_int)) for it in self.kept]
        self.library = SimpleNamespace(**dict(zip(functions, untyped)))

    def launches(self, signature: Signature, operands: Sequence[Array | int]) -> Any:
        """The package's own function, after noting which memory the simulator needs."""
        spans: list[list[int]] = []
        for operand, dtype in zip(operands, signature.arguments + signature.results):
            if isinstance(operand, Array) and all(operand.shape):
                reach = [(size - 1) * step for size, step in zip(operand.shape, operand.strides)]
                ends = (operand.address + sum(side(0, it) for it in reach) for side in (min, max))
                spans.append([next(ends), next(ends) + storage(dtype).itemsize])
        merged: list[list[int]] = []
        for low, high in sorted(spans):
            if merged and low < merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], high)
            else:
                merged.append([low, high])
        bytes_at = ((ctypes.c_uint8 * (high - low)).from_address(low) for low, high in merged)
        self.memory = [np.ctypeslib.as_array(it) for it in bytes_at]
        return launches(signature, operands)

    def _load(self, to: Any, ptx: bytes) -> None:
        self.modules.append(ptx.decode())
        to[0] = len(self.modules) << 32

    def _find(self, to: Any, module: int, name: bytes) -> int:
        to[0] = module
        return 0 if f".entry {name.decode()}(" in self.modules[(module >> 32) - 1] else 500

    def _launch(self, function: int, *arguments: Any) -> int:
        blocks, *flat, threads, y, z, shared, stream, pointers, extra = arguments
        if [*flat, y, z, shared, stream, self.contexts] != [
            1,
            1,
            1,
            1,
            0,
            STREAM,
            [CONTEXT],
        ] or extra:
            return 1
        ptx = self.modules[(function >> 32) - 1]
        values = [
            c_uint64.from_address(pointers[at]).value for at in range(ptx.count(".param .u64"))
        ]
        simulator.launch(ptx, blocks, threads, values, self.memory)
        return self.launch_status


def _store(to: Any, value: Any) -> None:
    to[0] = value


class _Device(AbstractContextManager[Any]):
    id = 0

    def __exit__(self, *_: object) -> None:
        pass


class CupyArray(np.ndarray[Any, Any]):
    device: Any = _Device()
    data: Any = property(lambda self: SimpleNamespace(ptr=self.ctypes.data))


def _cupy_array(*values: Any) -> Any:
    return np.array(*values).view(CupyArray)


CUPY = SimpleNamespace(
    ndarray=CupyArray,
    asarray=_cupy_array,
    empty=lambda *options: np.empty(*options).view(CupyArray),
    empty_like=np.empty_like,
    copyto=lambda to, values, where: np.copyto(to, values, where=True if where is None else where),
    may_share_memory=np.may_share_memory,
    cuda=SimpleNamespace(get_current_stream=lambda: SimpleNamespace(ptr=STREAM)),
)
