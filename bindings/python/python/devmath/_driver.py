"""Launches kernels through NVIDIA's driver, which compiles their PTX. No toolkit is needed."""

import ctypes
import functools
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int, c_uint64, c_void_p

from ._catalog import Signature
from ._gpu import Array, launches
from ._kernel import THREADS, Kernel

#: `CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR` and `_MINOR`.
_CAPABILITY = 75, 76


@functools.cache
def _library() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise RuntimeError(f"devmath's arrays on a GPU need NVIDIA's driver: {error}") from None


def _call(name: str, *arguments: object) -> None:
    if status := getattr(_library(), name)(*arguments):
        text = c_char_p(b"an unknown error")
        _library().cuGetErrorString(status, byref(text))
        raise RuntimeError(f"devmath: {name} failed: {(text.value or b'').decode()} ({status})")


@functools.cache
def _context(ordinal: int) -> c_void_p:
    """The device's primary context, which CuPy and PyTorch also use."""
    device, context, major, minor = c_int(), c_void_p(), c_int(), c_int()
    _call("cuDeviceGet", byref(device), ordinal)
    for value, attribute in zip((major, minor), _CAPABILITY):
        _call("cuDeviceGetAttribute", byref(value), attribute, device)
    if (major.value, minor.value) < (7, 5):
        raise RuntimeError(f"devmath needs sm_75 or later, not sm_{major.value}{minor.value}")
    _call("cuDevicePrimaryCtxRetain", byref(context), device)
    return context


@functools.cache
def _load(kernel: Kernel, ordinal: int) -> c_void_p:
    """The kernel in the current context, which must be that of the device `ordinal`."""
    module, function = c_void_p(), c_void_p()
    _call("cuModuleLoadData", byref(module), kernel.ptx().encode())
    _call("cuModuleGetFunction", byref(function), module, kernel.signature.symbol.encode())
    return function


def run(signature: Signature, operands: Sequence[Array | int], ordinal: int, stream: int) -> None:
    """Queues a function on a stream of the device `ordinal`."""
    _call("cuCtxPushCurrent_v2", _context(ordinal))
    try:
        for kernel, parameters in launches(signature, operands):
            count = len(parameters)
            values = (c_uint64 * count)(*parameters)
            first = ctypes.addressof(values)
            pointers = (c_uint64 * count)(*range(first, first + 8 * count, 8))
            grid = -(-parameters[0] // THREADS), 1, 1, THREADS, 1, 1
            function = _load(kernel, ordinal)
            _call("cuLaunchKernel", function, *grid, 0, c_void_p(stream), pointers, None)
    finally:
        _call("cuCtxPopCurrent_v2", None)
