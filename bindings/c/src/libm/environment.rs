//! Keeps a computation's floating-point exceptions from the program.

use std::hint::black_box;

/// `compute(arguments)`, which neither traps nor leaves a flag.
#[inline(always)]
pub fn held<A, R>(arguments: A, compute: impl FnOnce(A) -> R) -> R {
    let saved = hold();
    // The compiler keeps the arithmetic in its place only if it passes through memory.
    let result = black_box(compute(black_box(arguments)));
    restore(&saved);
    result
}

cfg_select! {
    // C's own functions also save the x87 unit, which takes several times as long.
    target_arch = "x86_64" => {
        const MASKS: u32 = 0x1f80;

        #[inline(always)]
        fn hold() -> u32 {
            let mut saved = 0;
            // SAFETY: this writes only `saved`.
            unsafe { std::arch::asm!("stmxcsr [{}]", in(reg) &raw mut saved, options(nostack)) };
            if saved & MASKS != MASKS {
                restore(&(saved | MASKS));
            }
            saved
        }

        #[inline(always)]
        fn restore(word: &u32) {
            // SAFETY: this leaves the rounding and flushing modes as they were.
            unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) word, options(nostack)) };
        }
    }
    _ => {
        /// Room for any `fenv_t`.
        type Environment = [u64; 8];

        // SAFETY: each takes a pointer to an `fenv_t`, and the modes stay as they were.
        unsafe extern "C" {
            safe fn feholdexcept(saved: &mut Environment) -> i32;
            #[link_name = "fesetenv"]
            safe fn restore(saved: &Environment) -> i32;
        }

        fn hold() -> Environment {
            let mut saved = Environment::default();
            feholdexcept(&mut saved);
            saved
        }
    }
}
