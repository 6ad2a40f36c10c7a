"""Numba's typing and code for each ufunc: a call of the scalar form on a CPU, and PTX on a GPU."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core import cgutils, errors, types
from numba.extending import intrinsic, overload

from . import _core, _ptx
from ._catalog import Function, Signature, is_float, storage
from ._numpy import UFUNCS
from ._promotion import bits, is_narrowing, resolve
from ._rows import FUNCTIONS

_WORD = ir.IntType(64)


def _on_cpu(builder: Any, signature: Signature, arguments: Sequence[Any]) -> list[Any]:
    """The bits of the results, from those of the arguments."""
    case = cgutils.alloca_once(builder, _WORD, _core.MAX_ARGUMENTS)
    results = cgutils.alloca_once(builder, _WORD, 2)
    for at, value in enumerate(arguments):
        builder.store(builder.zext(value, _WORD), cgutils.gep(builder, case, at))
    prototype = ir.FunctionType(ir.VoidType(), [case.type, results.type])
    function = cgutils.get_or_insert_function(builder.module, prototype, _raw_symbol(signature))
    builder.call(function, [case, results])
    return [builder.load(cgutils.gep(builder, results, at)) for at in range(len(signature.results))]


def _raw_symbol(signature: Signature) -> str:
    return f"{signature.symbol}_raw"


def _on_gpu(builder: Any, signature: Signature, arguments: Sequence[Any]) -> list[Any]:
    """As `_on_cpu`."""
    inputs = [ir.IntType(_ptx.width(dtype)) for dtype in signature.arguments]
    outputs = [ir.IntType(_ptx.width(dtype)) for dtype in signature.results]
    prototype = ir.FunctionType(
        ir.LiteralStructType(outputs) if outputs[1:] else outputs[0], inputs
    )
    text, constraints = _ptx.inline_assembly(signature)
    values = [builder.zext(value, register) for value, register in zip(arguments, inputs)]
    escaped = text.replace("\n", "\\0A").replace('"', "\\22")
    result = builder.asm(prototype, escaped, constraints, values, False)
    return [builder.extract_value(result, at) for at in range(2)] if outputs[1:] else [result]


def _type(dtype: str) -> Any:
    if dtype in ("float16", "bfloat16"):
        from numba.cuda import types as cuda_types

        return getattr(cuda_types, dtype)
    return getattr(types, "boolean" if dtype == "bool" else dtype)


def _dtype(ty: Any) -> str:
    return {"__nv_bfloat16": "bfloat16"}.get(name := str(types.unliteral(ty)), name)


@functools.cache
def _intrinsic(signature: Signature) -> Any:
    """Takes a tuple of the arguments."""

    def generate(context: Any, builder: Any, typed: Any, values: Sequence[Any]) -> Any:
        arguments, fits = [], cgutils.true_bit
        given = zip(cgutils.unpack_tuple(builder, values[0]), typed.args[0], signature.arguments)
        for value, ty, dtype in given:
            converted = context.cast(builder, value, ty, _type(dtype))
            if is_narrowing(_dtype(ty), dtype):
                least = -(2**31) if ty.signed else 0
                above = builder.sub(value, value.type(least))
                fits = builder.and_(
                    fits, builder.icmp_unsigned("<", above, value.type(2**31 - least))
                )
            arguments.append(builder.bitcast(converted, _integer(dtype)))

        compute = _on_gpu if builder.module.triple.startswith("nvptx") else _on_cpu
        results = []
        for word, dtype in zip(compute(builder, signature, arguments), signature.results):
            value = builder.trunc(word, _integer(dtype))
            if is_float(dtype) and fits is not cgutils.true_bit:
                # A GPU's kernel cannot raise an error.
                value = builder.select(fits, value, value.type(bits(math.nan, dtype)))
            results.append(builder.bitcast(value, context.get_value_type(_type(dtype))))
        return (
            context.make_tuple(builder, typed.return_type, results) if results[1:] else results[0]
        )

    def typer(context: Any, arguments: Any) -> Any:
        results = [_type(dtype) for dtype in signature.results]
        return (types.Tuple(results) if results[1:] else results[0])(arguments), generate

    return intrinsic(typer)


def _integer(dtype: str) -> Any:
    return ir.IntType(1 if dtype == "bool" else 8 * storage(dtype).itemsize)


def _define(function: Function, body: str, **names: Any) -> Callable[..., Any]:
    """A Python function with the catalog's parameters, since Numba goes by those."""
    parameters = ", ".join(function.arguments)
    defined: Callable[..., Any] = eval(f"lambda {parameters}: {body.format(parameters)}", names)
    defined.__name__ = defined.__qualname__ = "_".join(["devmath", function.name, *names])
    return defined


@functools.cache
def _vectorised(name: str, types_of_call: tuple[Any, ...]) -> Any:
    """One for each list of types, since Numba would rather widen to a loop that it has already."""
    return numba.vectorize(_define(FUNCTIONS[name], "ufunc({})", ufunc=UFUNCS[name]))


def _implementation(function: Function, *given: Any) -> Callable[..., Any] | None:
    if any(isinstance(ty, types.Array) for ty in given) and UFUNCS[function.name].nout == 1:
        return _define(function, "vectorised({})", vectorised=_vectorised(function.name, given))
    if not all(isinstance(ty, (types.Number, types.Boolean)) for ty in given):
        return None
    # The index of a `prange` is a uint64, which NumPy would refuse for an exponent.
    kinds = [
        "int64" if is_narrowing(_dtype(ty), dtype) else _dtype(ty)
        for ty, dtype in zip(given, function.signatures[0].arguments)
    ]
    try:
        signature = resolve(function.name, tuple(kinds))
    except TypeError as error:
        raise errors.TypingError(str(error)) from None
    return _define(function, "compute(({},))", compute=_intrinsic(signature))


for _function in FUNCTIONS.values():
    for _signature in _function.signatures:
        # A function from Numba's cache is not compiled again, so every symbol must be known now.
        _address = _core.scalar_address(_signature.name, _signature.suffix)
        binding.add_symbol(_raw_symbol(_signature), _address)
    _choose = functools.partial(_implementation, _function)
    overload(UFUNCS[_function.name])(_define(_function, "choose({})", choose=_choose))
