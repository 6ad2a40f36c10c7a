//! The floating-point exception flags, which NumPy turns into warnings.

/// Runs `compute`, which must leave its results in memory, and takes back any flag that it raised.
#[inline(always)]
pub fn unchanged_by<R>(compute: impl FnOnce() -> R) -> R {
    cfg_select! {
        // C's functions also go through the x87's state, which takes as long as a whole short call.
        target_arch = "x86_64" => {
            use std::arch::asm;

            let mut saved = 0_u32;
            // SAFETY: this writes only `saved`.
            unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut saved, options(nostack)) };
            let result = compute();
            // SAFETY: this sets the mode that the thread had.
            unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const saved, options(nostack)) };
            result
        }
        _ => {
            use std::ffi::c_int;

            // SAFETY: these are C's prototypes, and the flags hold nothing that Rust relies on.
            unsafe extern "C" {
                safe fn fetestexcept(flags: c_int) -> c_int;
                safe fn feclearexcept(flags: c_int) -> c_int;
            }
            let before = fetestexcept(!0);
            let result = compute();
            feclearexcept(fetestexcept(!0) & !before);
            result
        }
    }
}
