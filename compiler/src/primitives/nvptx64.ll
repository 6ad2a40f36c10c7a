; Primitives for NVIDIA GPUs.

; The flushing forms are one instruction each, and the kernels need only normal reciprocals.
define float @devmath.reciprocal.f32(float %x) {
  %result = call float @llvm.nvvm.rcp.approx.ftz.f(float %x)
  ret float %result
}

define double @devmath.reciprocal.f64(double %x) {
  %result = call double @llvm.nvvm.rcp.approx.ftz.d(double %x)
  ret double %result
}

define i32 @devmath.thread.index() {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %before = mul i32 %block, %size
  %result = add i32 %before, %thread
  ret i32 %result
}

define i32 @devmath.thread.count() {
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %result = mul i32 %blocks, %size
  ret i32 %result
}
