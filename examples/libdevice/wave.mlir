// An ordinary kernel in MLIR's GPU dialect.
gpu.module @kernels {
  gpu.func @wave(%xs: memref<512xf32>, %ys: memref<512xf32>, %out: memref<512xf32>) kernel {
    %index = gpu.global_id x
    %x = memref.load %xs[%index] : memref<512xf32>
    %y = memref.load %ys[%index] : memref<512xf32>
    %phase = arith.remf %x, %y : f32
    %sine = math.sin %phase : f32
    %result = math.exp %sine : f32
    memref.store %result, %out[%index] : memref<512xf32>
    gpu.return
  }
}
