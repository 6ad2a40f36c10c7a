; For the targets whose code may reach sm_80, which has an instruction for this. A constant still folds.
declare i32 @dvm_narrow_bf16(float, i32) speculatable nounwind willreturn memory(none)

define i32 @devmath.narrow.bf16(float %value, i32 %in_software) {
  %is_constant = call i1 @llvm.is.constant.f32(float %value)
  %narrow = call i32 @dvm_narrow_bf16(float %value, i32 %in_software)
  %result = select i1 %is_constant, i32 %in_software, i32 %narrow
  ret i32 %result
}
