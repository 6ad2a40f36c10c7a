"""One call gives an unchanged program devmath's bits. Each tool's PTX runs in the simulator."""

import os
import re
import subprocess
import sys
from pathlib import Path

import devmath
import numpy as np
import pytest
import simulator
from support import assert_same, inputs, signature_of

EXAMPLES = Path(__file__).parents[3] / "examples" / "libdevice"


@pytest.mark.parametrize(
    ("call", "tool", "imports"),
    [
        ("use_in_triton", "triton", "devmath"),
        ("use_in_triton", "triton", "devmath, triton"),
        ("use_in_xla", "jax", "devmath"),
        ("use_in_numba", "numba", "devmath"),
    ],
)
@pytest.mark.parametrize("rounded", [False, True])
def test_an_unchanged_program(
    call: str, tool: str, imports: str, rounded: bool, tmp_path: Path
) -> None:
    program = f"import runpy, sys, {imports}; devmath.{call}({rounded=}); runpy.run_path(sys.argv[1], {{}}, '__main__')"
    # JAX would prefer this root to XLA's flag, as it would a toolkit from pip.
    environment = {**os.environ, "JAX_PLATFORMS": "cpu", "CUDA_ROOT": str(tmp_path)}
    command = [sys.executable, "-c", program, str(EXAMPLES / f"wave_{tool}.py")]
    ptx = subprocess.check_output(command, env=environment, text=True)

    x, y = inputs(signature_of("fmod", "float32"))
    arrays = [x, y, np.ones_like(x)]
    parameters = [array.ctypes.data for array in arrays] + [0, 0] * (tool == "triton")
    threads = int(next(iter(re.findall(r"\.reqntid (\d+)", ptx)), 128))
    simulator.launch(ptx, 512 // threads, threads, parameters, arrays)
    exp, sin = (devmath.cr_exp, devmath.cr_sin) if rounded else (devmath.exp, devmath.sin)
    assert_same(arrays[2], exp(sin(devmath.fmod(x, y))))


def test_caches_on_disk_tell_the_libdevices_apart() -> None:
    program = """
import devmath, torch
from jax._src import cache_key
torch.compiler.config.cache_key_tag = "mine"
for _ in range(2):
    devmath.use_in_triton(), devmath.use_in_xla()
print(torch.compiler.config.cache_key_tag, cache_key.custom_hook())
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert re.fullmatch(r"mine(devmath-\w+) \1\n", output)
