; Sets the default mode if the thread is in another. Gives the mode to restore, or 0.
define i64 @devmath.enter() alwaysinline {
  %is_default = call i1 @devmath.is_default_mode()
  br i1 %is_default, label %usual, label %other, !prof !{!"branch_weights", i32 2000, i32 1}
usual:
  ret i64 0
other:
  %saved = call i64 @devmath.read_mode()
  %bits = call i64 @devmath.mode_bits()
  %rest = xor i64 %bits, -1
  %cleared = and i64 %saved, %rest
  call void @devmath.write_mode(i64 %cleared)
  ret i64 %saved
}

define void @devmath.leave(i64 %saved) alwaysinline {
  %was_default = icmp eq i64 %saved, 0
  br i1 %was_default, label %done, label %restore, !prof !{!"branch_weights", i32 2000, i32 1}
restore:
  call void @devmath.write_mode(i64 %saved)
  br label %done
done:
  ret void
}

; Such assembly keeps its order, and lets the program's loads and stores pass.
attributes #0 = { nounwind willreturn memory(inaccessiblemem: readwrite) }
