//! Keeps a CPU thread's rounding and flushing modes away from the kernels.
//!
//! Each call tests the mode, and only a thread in another one pays for setting the default.

pub use control::*;
use core::hint::black_box;

/// Keeps the default mode until it is dropped.
pub struct DefaultMode {
    saved: u64,
}

impl DefaultMode {
    /// The compiler takes arithmetic to be independent of the mode. So it stays within this
    /// value's life only if its operands and results are in memory.
    #[cold]
    pub fn enter() -> DefaultMode {
        let saved = read();
        write(saved & !MODE_BITS);
        DefaultMode { saved }
    }
}

impl Drop for DefaultMode {
    #[inline]
    fn drop(&mut self) {
        // The exception flags are in the same register, and the drop-in libm raises them.
        write(read() & !MODE_BITS | self.saved & MODE_BITS);
    }
}

/// `compute(arguments)`, with the results of the default mode.
#[inline(always)]
pub fn in_default_mode<A, R>(arguments: A, compute: impl FnOnce(A) -> R) -> R {
    if is_default() { compute(arguments) } else { after_switching(arguments, compute) }
}

/// The same without the test.
#[cold]
#[inline(never)]
pub fn after_switching<A, R>(arguments: A, compute: impl FnOnce(A) -> R) -> R {
    let _mode = DefaultMode::enter();
    black_box(compute(black_box(arguments)))
}

cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2", not(devmath_llvm)) => {
        mod control {
            use core::arch::{asm, x86_64::*};

            /// MXCSR's flush to zero, rounding, and denormals are zero.
            pub(super) const MODE_BITS: u64 = 0xe040;

            /// The [`fingerprint`] of the default mode. None is zero.
            pub const DEFAULT_FINGERPRINT: u32 = 0x345;

            /// The top bit of each byte of three sums. Reading MXCSR instead takes AMD's cores as
            /// long as a whole `exp`.
            ///
            /// The first sum rounds up to a low byte of 0x80, the second rounds down to 0x7f,
            /// and the third has a subnormal operand and a subnormal result.
            #[inline(always)]
            pub fn fingerprint() -> u32 {
                // SAFETY: SSE2 is enabled, and the assembly is empty. It hides the constant, and
                // as a reader of memory it stays behind any code that may set the mode.
                unsafe {
                    let mut large = _mm_setr_epi32(0x3f80_007f, 0x3f80_007f, 0x0080_0000, 0);
                    let small = _mm_setr_epi32(0x33c0_0000, 0x3300_0000, i32::MIN | 0x80, 0);
                    asm!("/* {} */", inout(xmm_reg) large, options(pure, readonly, nostack, preserves_flags));
                    let sums = _mm_add_ps(_mm_castsi128_ps(large), _mm_castsi128_ps(small));
                    _mm_movemask_epi8(_mm_castps_si128(sums)) as u32
                }
            }

            #[inline(always)]
            pub fn is_default() -> bool {
                fingerprint() == DEFAULT_FINGERPRINT
            }

            #[inline]
            pub(super) fn read() -> u64 {
                let mut word = 0_u32;
                // SAFETY: this writes only `word`.
                unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut word, options(nostack)) };
                word.into()
            }

            #[inline]
            pub(super) fn write(word: u64) {
                // SAFETY: this sets the mode that Rust assumes, or the one that the thread had.
                unsafe { asm!("ldmxcsr [{}]", in(reg) &(word as u32), options(nostack)) };
            }
        }
    }
    all(target_arch = "aarch64", target_feature = "neon", not(devmath_llvm)) => {
        mod control {
            use core::arch::asm;

            /// FPCR's FZ, RMode, FZ16, AH and FIZ.
            pub(super) const MODE_BITS: u64 = 0x1c8_0003;

            #[inline(always)]
            pub fn is_default() -> bool {
                read() & MODE_BITS == 0
            }

            #[inline(always)]
            pub(super) fn read() -> u64 {
                let word;
                // SAFETY: this only reads the register. As a reader of memory it stays behind
                // any code that may set it.
                unsafe { asm!("mrs {}, fpcr", out(reg) word, options(pure, readonly, nostack, preserves_flags)) };
                word
            }

            #[inline]
            pub(super) fn write(word: u64) {
                // SAFETY: this sets the mode that Rust assumes, or the one that the thread had.
                unsafe { asm!("msr fpcr, {}", in(reg) word, options(nostack)) };
            }
        }
    }
    _ => {
        /// An NVIDIA instruction names its own mode. Other processors are taken to be in the
        /// default one, as Rust requires.
        mod control {
            pub(super) const MODE_BITS: u64 = 0;

            #[inline(always)]
            pub fn is_default() -> bool {
                true
            }

            pub(super) fn read() -> u64 {
                0
            }

            pub(super) fn write(_: u64) {}
        }
    }
}
