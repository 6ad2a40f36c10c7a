"""What `devmath.triton`'s functions call while Triton compiles a kernel."""

import zlib
from typing import Any

import triton.language as tl
from triton.language import core

from . import _core, _ptx
from ._catalog import storage
from ._promotion import Kind, bits, is_narrowing, kind_of_number, resolve

#: Triton's cache of kernels depends on the constants that they name, but not on `call`.
BUILD = tl.constexpr(f"{_core.VERSION} {zlib.crc32(_core.ptx(None).encode()):x}")


@core.builtin  # type: ignore[untyped-decorator]
def call(name: Any, build: Any, *arguments: Any, _semantic: Any = None) -> Any:
    name, *values = (it.value if isinstance(it, tl.constexpr) else it for it in (name, *arguments))
    backend = _semantic.builder.options.backend_name
    if backend != "cuda":
        raise NotImplementedError(f"devmath.triton is for NVIDIA's GPUs, not for {backend}")
    signature = resolve(name, tuple(map(_kind, values)))

    def cast(value: Any, dtype: str, bitcast: bool = False) -> Any:
        return core.cast(value, _type(dtype), bitcast=bitcast, _semantic=_semantic)

    def to_register(value: Any, dtype: str) -> Any:
        register = f"uint{_ptx.width(dtype)}"
        if not isinstance(value, tl.tensor):
            return core.full((), bits(value, dtype), _type(register), _semantic=_semantic)
        if is_narrowing(_kind(value), dtype):
            raise TypeError(f"{name}() takes an int32, so cast the {value.dtype} to that")
        return cast(cast(cast(value, dtype), _bits_of(dtype), bitcast=True), register)

    def from_register(value: Any, dtype: str) -> Any:
        if dtype == "bool":
            return cast(value, dtype)
        return cast(cast(value, _bits_of(dtype)), dtype, bitcast=True)

    registers = core.inline_asm_elementwise(
        *_ptx.inline_assembly(signature),
        list(map(to_register, values, signature.arguments)),
        [_type(f"uint{_ptx.width(dtype)}") for dtype in signature.results],
        is_pure=True,
        pack=1,
        _semantic=_semantic,
    )
    results = tuple(map(from_register, registers, signature.results))
    return results if results[1:] else results[0]


def _type(dtype: str) -> Any:
    return getattr(tl, "int1" if dtype == "bool" else dtype)


def _bits_of(dtype: str) -> str:
    return f"uint{8 * storage(dtype).itemsize}"


def _kind(value: Any) -> Kind:
    if isinstance(value, (int, float)):
        return kind_of_number(value)
    if not isinstance(value, tl.tensor):
        raise TypeError(f"devmath takes tensors and numbers, not a {type(value).__name__}")
    name = str(value.dtype)
    return "bool" if name == "int1" else name.replace("fp", "float").replace("bf", "bfloat")
