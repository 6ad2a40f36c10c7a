"""An ordinary JAX function. Prints its PTX, and needs no GPU."""

import tempfile
from pathlib import Path

import jax
import jax.numpy as jnp
from jax.experimental import topologies

# What XLA would ask an H100.
DEVICE = """platform_name: "CUDA"
gpu_device_info {
  cuda_compute_capability { major: 9 }
  core_count: 132 fpus_per_core: 128 clock_rate_ghz: 1.98
  threads_per_warp: 32 threads_per_block_limit: 1024 threads_per_core_limit: 2048
  block_dim_limit_x: 2147483647 block_dim_limit_y: 65535 block_dim_limit_z: 65535
  registers_per_core_limit: 65536 registers_per_block_limit: 65536
  memory_bandwidth: 3352320000000 device_memory_size: 84978434048
}"""


def wave(x, y):
    return jnp.exp(jnp.sin(jnp.fmod(x, y)))


if __name__ == "__main__":
    gpus = topologies.get_topology_desc("", "cuda", target_config=DEVICE, topology="1x1x1")
    place = jax.sharding.SingleDeviceSharding(gpus.devices[0])
    array = jax.ShapeDtypeStruct((512,), jnp.float32, sharding=place)
    with tempfile.TemporaryDirectory() as dump:
        jax.jit(wave).lower(array, array).compile({"xla_dump_to": dump})
        modules = (file.read_text() for file in Path(dump).glob("*.ptx"))
        print(*(module for module in modules if ".entry" in module))
