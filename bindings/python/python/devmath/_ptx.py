"""A function of `devmath.ptx` as a block of instructions, for any kernel to hold inline.

An operand's register has 64 bits for a type of that size. Otherwise it has 32, of which only the low
ones count, and a test gives 0 or 1.
"""

import functools
import re
from collections.abc import Sequence

from . import _core
from ._catalog import Signature, storage

_WIDTHS = {"rs": 16, "r": 32, "rd": 64}
_LOAD = re.compile(r"ld\.param\.([bufs])(\d+) (%dm_([a-z]+)\d+), \[\w+_param_(\d)(?:\+(\d))?\];")
# Apart from its local array, the only other memory that a function writes is its second result.
_STORE = re.compile(r"st\.(param\.)?[bufs](\d+) \[(?:func_retval0|%dm_rd\d+)\], (\S+);")


def width(dtype: str) -> int:
    return 64 if storage(dtype).itemsize == 8 else 32


@functools.cache
def _definition(signature: Signature) -> tuple[str, str]:
    """The tables that the function reads, and its body, with names that no other code has."""
    module = _core.ptx(signature.name)
    start = module.index("\n{\n", module.index(f" {signature.symbol}("))
    body = re.sub(r"//.*", "", module[start + 3 : module.index("\n}\n", start)])
    body = re.sub(r"%((p|r|rs|rd)(?=[<\d])|SP)", r"%dm_\1", body).replace("$L__", "dm_")
    body = body.replace("__local_depot", "dm_array")
    tables = re.finditer(r"^\.global .* (devmath_table_\w+)\[.*\n", module, re.MULTILINE)
    return "".join(table[0] for table in tables if table[1] in body), re.sub(r"[ \t]+", " ", body)


def tables(signature: Signature) -> str:
    return _definition(signature)[0]


def block(signature: Signature, arguments: Sequence[str], results: Sequence[str]) -> str:
    """Instructions that compute into the registers `results`. They need the `tables`."""

    def load(match: re.Match[str]) -> str:
        kind, size, register, family, position, offset = match.groups()
        if int(position) == len(arguments):
            return ""
        sign, source = "s" if kind == "s" else "u", f"%dm_argument{position}"
        shift = ""
        if offset:
            bits = width(signature.arguments[int(position)])
            shift = f"shr.b{bits} {source}_part, {source}, {8 * int(offset)}; "
            source += "_part"
        return f"{shift}cvt.{sign}{_WIDTHS[family]}.{sign}{size} {register}, {source};"

    def store(match: re.Match[str]) -> str:
        is_first, size, value = match.groups()
        position = 0 if is_first else 1
        bits = width(signature.results[position])
        operation = f"cvt.u{bits}.u{size}" if value.startswith("%") else f"mov.b{bits}"
        return f"{operation} {results[position]}, {value};"

    body = _STORE.sub(store, _LOAD.sub(load, _definition(signature)[1]))
    if left := re.search(r".*(\.param|cvta\.local|\bcall\b|\bst\.(?!local)).*", body):
        raise NotImplementedError(f"{signature.symbol} cannot be inline: {left[0]}")
    # A compiler may give a result the register of an argument, so those are copied first.
    copies = "".join(
        f".reg .b{width(dtype)} %dm_argument{at}, %dm_argument{at}_part;\n"
        f"mov.b{width(dtype)} %dm_argument{at}, {register};\n"
        for at, (dtype, register) in enumerate(zip(signature.arguments, arguments))
    )
    return f"{{\n{copies}{body.replace(' ret;', ' bra dm_done;')}\ndm_done:\n}}\n"


def inline_assembly(signature: Signature) -> tuple[str, str]:
    """The text and the constraints of LLVM's inline assembly, which has the results first."""
    count = len(signature.results)
    dtypes = signature.results + signature.arguments
    operands = [f"${index}" for index in range(len(dtypes))]
    classes = ["l" if width(dtype) == 64 else "r" for dtype in dtypes]
    text = f"{{\n{tables(signature)}{block(signature, operands[count:], operands[:count])}}}"
    return text, ",".join(["=" + it for it in classes[:count]] + classes[count:])
