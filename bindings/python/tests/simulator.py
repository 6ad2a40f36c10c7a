"""Runs PTX on NumPy's arrays in devmath's simulator, whose program is `$DEVMATH_LAUNCH`."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from support import Values

_TABLE = re.compile(r"^\s*\.global .* devmath_table_\w+\[.*$", re.MULTILINE)


def launch(
    ptx: str, blocks: int, threads: int, parameters: Sequence[int], memory: Sequence[Values]
) -> None:
    """Launches the one kernel. A parameter may be an address in any of the whole arrays `memory`."""
    # The simulator takes variables only outside functions.
    tables = "\n".join(sorted({table.strip() for table in _TABLE.findall(ptx)}))
    ptx = _TABLE.sub("", ptx).replace(".address_size 64", f".address_size 64\n{tables}\n")
    (kernel,) = re.findall(r"\.entry (\w+)", ptx)
    with tempfile.TemporaryDirectory() as directory:
        files = [Path(directory, str(index)) for index in range(len(memory))]
        # The padding gives each array the alignment that it has here.
        starts = [array.ctypes.data // 256 * 256 for array in memory]
        for array, file, start in zip(memory, files, starts):
            file.write_bytes(bytes(array.ctypes.data - start) + array.tobytes())

        def relocate(value: int) -> str:
            for array, file, start in zip(memory, files, starts):
                if 0 <= value - array.ctypes.data < array.nbytes:
                    return f"{file}+{value - start}"
            return str(value % 2**64)

        (source := Path(directory, "kernel.ptx")).write_text(ptx)
        command = [os.environ["DEVMATH_LAUNCH"], str(source), kernel, str(blocks), str(threads)]
        subprocess.run([*command, *map(relocate, parameters)], check=True)
        for array, file in zip(memory, files):
            array.flat[:] = np.frombuffer(file.read_bytes()[-array.nbytes :], array.dtype)
