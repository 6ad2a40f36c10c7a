"""The artifacts in the package, and the calls that point other compilers at them.

Each call is for what is compiled after it. None covers what a compiler computes without libdevice.
With `rounded`, each function that has a correctly rounded form is that.
"""

import atexit
import functools
import importlib.util
import os
import re
import shutil
import sys
import tempfile
import zlib
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "cuda"
#: Where the CUDA toolkit has it.
_LIBDEVICE = Path("nvvm", "libdevice", "libdevice.10.bc")


def get_include() -> str:
    """The directory of `devmath.h`, for CUDA, HIP, OpenCL C, C and C++."""
    return str(_PACKAGE / "include")


def get_libdevice(*, rounded: bool = False) -> str:
    """The path of devmath's `libdevice.10.bc`, which stands in for NVIDIA's."""
    plain = _ROOT / _LIBDEVICE
    return str(plain.with_name("libdevice-cr.10.bc") if rounded else plain)


@functools.cache
def _toolkit(rounded: bool) -> Path:
    """A directory that has the file under the toolkit's name."""
    if not rounded:
        return _ROOT
    root = Path(tempfile.mkdtemp(prefix="devmath-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    (root / _LIBDEVICE).parent.mkdir(parents=True)
    (root / _LIBDEVICE).symlink_to(get_libdevice(rounded=True))
    return root


def _tagged(tag: str, libdevice: str) -> str:
    """For the caches on disk that would otherwise return code with another libdevice."""
    own = f"devmath-{zlib.crc32(Path(libdevice).read_bytes()):x}"
    return re.sub(r"devmath-\w+$", "", tag) + own


def use_in_triton(*, rounded: bool = False) -> None:
    """Gives Triton, and so `torch.compile`, devmath's libdevice, here and in child processes."""
    libdevice = os.environ["TRITON_LIBDEVICE_PATH"] = get_libdevice(rounded=rounded)
    if triton := sys.modules.get("triton"):
        triton.knobs.nvidia.libdevice_path = libdevice
    tag = os.environ.get("TORCH_COMPILE_CACHE_KEY_TAG", "")
    os.environ["TORCH_COMPILE_CACHE_KEY_TAG"] = _tagged(tag, libdevice)
    if config := sys.modules.get("torch.compiler.config"):
        config.cache_key_tag = _tagged(config.cache_key_tag, libdevice)  # type: ignore[attr-defined]


def use_in_xla(*, rounded: bool = False) -> None:
    """Gives XLA, and so JAX, devmath's libdevice."""
    root = _toolkit(rounded)
    if importlib.util.find_spec("jax"):
        import jax
        from jax._src import cache_key, lib

        # JAX puts this in place of the flag below if it has found a toolkit, as it does from pip.
        lib.cuda_path = str(root)
        tag = _tagged(cache_key.custom_hook(), get_libdevice(rounded=rounded))
        cache_key.custom_hook = lambda: tag
        jax.clear_caches()
    flags = os.environ.get("XLA_FLAGS", "")
    os.environ["XLA_FLAGS"] = f'{flags} --xla_gpu_cuda_data_dir="{root}"'.strip()


def use_in_numba(*, rounded: bool = False) -> None:
    """Gives Numba's CUDA kernels devmath's libdevice."""
    from numba.cuda.cudadrv import nvvm

    nvvm.LibDevice._cache_ = Path(get_libdevice(rounded=rounded)).read_bytes()
