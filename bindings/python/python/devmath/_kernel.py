"""The PTX kernel that applies a function to strided arrays.

A thread takes `lanes` neighbours along the innermost axis. The parameters, all of 64 bits, are the
count of threads, the size of each axis but the outermost, and then for each operand either its bits
or its address and its stride along each axis. Axes go from the innermost outwards.
"""

import enum
from collections.abc import Iterator
from typing import NamedTuple

from . import _ptx
from ._catalog import Signature, storage

THREADS = 256


class Access(enum.Enum):
    #: A parameter holds the value.
    NUMBER = enum.auto()
    #: One element serves all of a thread's lanes.
    ONE = enum.auto()
    #: One aligned access takes an element for each lane.
    VECTOR = enum.auto()


class Kernel(NamedTuple):
    signature: Signature
    #: For each argument, then each result.
    accesses: tuple[Access, ...]
    lanes: int
    axes: int
    #: The size of a thread's index. Dividing it is much quicker with 32 than with 64.
    index_bits: int

    def ptx(self) -> str:
        parameters = ["count", *(f"size{axis}" for axis in range(self.axes - 1))]
        for operand, access in enumerate(self.accesses):
            axes = range(0 if access is Access.NUMBER else self.axes)
            parameters += [f"start{operand}", *(f"stride{operand}_{axis}" for axis in axes)]
        return "\n".join(
            [
                ".version 6.3\n.target sm_75\n.address_size 64",
                _ptx.tables(self.signature),
                f".visible .entry {self.signature.symbol}(",
                ",\n".join(f".param .u64 the_{name}" for name in parameters),
                f") .maxntid {THREADS}, 1, 1 {{",
                *(f".reg .b64 %{name}; ld.param.u64 %{name}, [the_{name}];" for name in parameters),
                *self._locate(),
                *self._compute(),
                "ret;\n}\n",
            ]
        )

    def _locate(self) -> Iterator[str]:
        """Ends a thread that is past the count, and moves each `%start` to the thread's element."""
        yield f"""
            .reg .b32 %block, %thread; .reg .b64 %index, %at; .reg .pred %is_past;
            .reg .b{self.index_bits} %whole, %size, %rest;
            mov.u32 %block, %ctaid.x; mov.u32 %thread, %tid.x; cvt.u64.u32 %index, %thread;
            mad.wide.u32 %index, %block, {THREADS}, %index;
            setp.ge.u64 %is_past, %index, %count; @%is_past ret;"""
        unsigned = f"u{self.index_bits}"
        for axis in range(self.axes):
            if axis == self.axes - 1:
                yield "mov.b64 %at, %index;"
            else:
                yield f"""
                    cvt.{unsigned}.u64 %whole, %index; cvt.{unsigned}.u64 %size, %size{axis};
                    div.{unsigned} %rest, %whole, %size; cvt.u64.{unsigned} %index, %rest;
                    mul.lo.{unsigned} %rest, %rest, %size; sub.{unsigned} %rest, %whole, %rest;
                    cvt.u64.{unsigned} %at, %rest;"""
            for it, access in enumerate(self.accesses):
                if access is not Access.NUMBER:
                    yield f"mad.lo.s64 %start{it}, %at, %stride{it}_{axis}, %start{it};"

    def _compute(self) -> Iterator[str]:
        dtypes = self.signature.arguments + self.signature.results
        operands = [
            _Operand(index, dtype, access, self.lanes if access is Access.VECTOR else 1)
            for index, (dtype, access) in enumerate(zip(dtypes, self.accesses))
        ]
        count = len(self.signature.arguments)
        yield from (operand.declare() for operand in operands)
        for argument in operands[:count]:
            yield from argument.load()
        for lane in range(self.lanes):
            registers = [operand.register(lane) for operand in operands]
            yield _ptx.block(self.signature, registers[:count], registers[count:])
        for result in operands[count:]:
            yield from result.store()


class _Operand:
    """A register for each element of one access, and the words that hold them in memory's order."""

    def __init__(self, index: int, dtype: str, access: Access, elements: int) -> None:
        self.index, self.access, self.elements = index, access, elements
        self.bits, self.width = 8 * storage(dtype).itemsize, _ptx.width(dtype)
        total = self.bits * elements
        self.words = [f"%word{index}_{word}" for word in range(max(total // self.width, 1))]
        is_vector = len(self.words) > 1
        self.type = f"v{len(self.words)}.b{self.width}" if is_vector else f"u{total}"
        self.group = f"{{{', '.join(self.words)}}}" if is_vector else self.words[0]

    def register(self, lane: int) -> str:
        return f"%element{self.index}_{lane % self.elements}"

    def declare(self) -> str:
        return f".reg .b{self.width} {', '.join([*self.words, *map(self.register, self._lanes)])};"

    @property
    def _lanes(self) -> range:
        return range(self.elements)

    def load(self) -> Iterator[str]:
        if self.access is Access.NUMBER:
            yield f"cvt.u{self.width}.u64 {self.group}, %start{self.index};"
        else:
            yield f"ld.global.{self.type} {self.group}, [%start{self.index}];"
        for lane in self._lanes:
            word, offset = divmod(lane * self.bits, self.width)
            yield f"shr.b{self.width} {self.register(lane)}, {self.words[word]}, {offset};"

    def store(self) -> Iterator[str]:
        for lane in self._lanes:
            word, offset = divmod(lane * self.bits, self.width)
            to, element = self.words[word], self.register(lane)
            if offset == 0:
                yield f"mov.b{self.width} {to}, {element};"
            else:
                yield f"bfi.b32 {to}, {element}, {to}, {offset}, {self.bits};"
        yield f"st.global.{self.type} [%start{self.index}], {self.group};"
