; What a compiler might emit: one kernel calls C's remquof, and the other uses frem.

declare float @remquof(float, float, ptr)

define ptx_kernel void @remquo_example(ptr %x, ptr %y, ptr %remainder, ptr %quotient, i32 %count) {
  %thread = call i32 @thread()
  %is_inside = icmp ult i32 %thread, %count
  br i1 %is_inside, label %inside, label %done
inside:
  %index = zext i32 %thread to i64
  %x.at = getelementptr float, ptr %x, i64 %index
  %y.at = getelementptr float, ptr %y, i64 %index
  %remainder.at = getelementptr float, ptr %remainder, i64 %index
  %quotient.at = getelementptr i32, ptr %quotient, i64 %index
  %a = load float, ptr %x.at
  %b = load float, ptr %y.at
  %result = call float @remquof(float %a, float %b, ptr %quotient.at)
  store float %result, ptr %remainder.at
  br label %done
done:
  ret void
}

define ptx_kernel void @wrap_angles(ptr %angles) {
  %thread = call i32 @thread()
  %at = getelementptr <2 x float>, ptr %angles, i32 %thread
  %pair = load <2 x float>, ptr %at
  %wrapped = frem <2 x float> %pair, <float 360.0, float 360.0>
  store <2 x float> %wrapped, ptr %at
  ret void
}

define internal i32 @thread() {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %before = mul i32 %block, %size
  %index = add i32 %before, %lane
  ret i32 %index
}
