"""The artifacts in the package, and the calls that point other compilers at them.

Each call is for what is compiled after it. None covers what a compiler computes without libdevice.
"""

import functools
import importlib.util
import os
import sys
import zlib
from pathlib import Path

_PACKAGE = Path(__file__).parent
#: It is laid out as the CUDA toolkit is.
_ROOT = _PACKAGE / "cuda"


def get_include() -> str:
    """The directory of `devmath.h`, for CUDA, HIP, OpenCL C, C and C++."""
    return str(_PACKAGE / "include")


def get_libdevice() -> str:
    """The path of devmath's `libdevice.10.bc`, which stands in for NVIDIA's."""
    return str(_ROOT / "nvvm" / "libdevice" / "libdevice.10.bc")


def _cache_tag() -> str:
    """For the caches on disk that would otherwise return code with another libdevice."""
    return f"devmath-{zlib.crc32(Path(get_libdevice()).read_bytes()):x}"


def use_in_triton() -> None:
    """Gives Triton, and so `torch.compile`, devmath's libdevice, here and in child processes."""
    os.environ["TRITON_LIBDEVICE_PATH"] = get_libdevice()
    if triton := sys.modules.get("triton"):
        triton.knobs.nvidia.libdevice_path = get_libdevice()
    tag = os.environ.get("TORCH_COMPILE_CACHE_KEY_TAG", "").removesuffix(_cache_tag())
    os.environ["TORCH_COMPILE_CACHE_KEY_TAG"] = tag + _cache_tag()
    if config := sys.modules.get("torch.compiler.config"):
        tag = config.cache_key_tag.removesuffix(_cache_tag())
        config.cache_key_tag = tag + _cache_tag()  # type: ignore[attr-defined]


@functools.cache
def use_in_xla() -> None:
    """Gives XLA, and so JAX, devmath's libdevice."""
    if importlib.util.find_spec("jax"):
        import jax
        from jax._src import cache_key, lib

        # JAX puts this in place of the flag below if it has found a toolkit, as it does from pip.
        lib.cuda_path = str(_ROOT)
        tag = cache_key.custom_hook() + _cache_tag()
        cache_key.custom_hook = lambda: tag
        jax.clear_caches()
    flags = os.environ.get("XLA_FLAGS", "")
    os.environ["XLA_FLAGS"] = f'{flags} --xla_gpu_cuda_data_dir="{_ROOT}"'.strip()


def use_in_numba() -> None:
    """Gives Numba's CUDA kernels devmath's libdevice."""
    from numba.cuda.cudadrv import nvvm

    nvvm.LibDevice._cache_ = Path(get_libdevice()).read_bytes()
