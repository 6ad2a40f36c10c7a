//! Holds a GPU's first step in pairs of `f32` to the CPU's results, on every input of each `cr_` function
//! of one argument. `host bruteforce` on the CPU checks those results, but does not run that step.

mod sloppy;

use devmath::catalog::{is_built, kernels};
use devmath::kernel::no_second;
use devmath::machine::{self, Simd};
use devmath::rounded::last::Defined;
use devmath::rounded::{self, AndInteger, One, Pairs, Shape, Two, Ziv};
use sloppy::Sloppy;
use std::marker::PhantomData;

const BLOCK: usize = 4096;

/// The count of results that the step keeps, and the inputs of the first few that are wrong.
fn sweep<F: Defined<Shape = One>>() -> (u64, Vec<u32>) {
    let (mut kept, mut wrong) = (0, Vec::new());
    let (mut expected, mut is_wrong) = ([0.0_f32; BLOCK], [false; BLOCK]);
    for start in (0..=u32::MAX).step_by(BLOCK) {
        let inputs: [f32; BLOCK] = std::array::from_fn(|at| f32::from_bits(start + at as u32));
        machine::slices::<Ziv<F, f32>>(
            Simd::WIDEST,
            (&inputs[..],),
            &mut expected,
            no_second(BLOCK),
        );
        let mut count = 0_u32;
        for ((&x, expected), is_wrong) in inputs.iter().zip(expected).zip(&mut is_wrong) {
            // Each input has its estimates at one end of their error, by a hash.
            let way = i64::from(x.to_bits().wrapping_mul(0x9e37_79b9) >> 31) * 4 - 2;
            let (result, is_kept) = rounded::first_step::<F, Pairs, f32>(Sloppy(move || way), (x,));
            let is_same =
                (result.to_bits() == expected.to_bits()) | result.is_nan() & expected.is_nan();
            (*is_wrong, count) = (is_kept & !is_same, count + u32::from(is_kept));
        }
        kept += u64::from(count);
        if is_wrong != [false; BLOCK] && wrong.len() < 8 {
            wrong.extend((0..BLOCK).find(|&at| is_wrong[at]).map(|at| inputs[at].to_bits()));
        }
    }
    (kept, wrong)
}

/// A list of arguments, of which only one can be swept.
trait Swept: Shape {
    fn sweep<F: Defined<Shape = Self>>() -> Option<(u64, Vec<u32>)> {
        None
    }
}

impl Swept for Two {}
impl Swept for AndInteger {}
impl Swept for One {
    fn sweep<F: Defined<Shape = One>>() -> Option<(u64, Vec<u32>)> {
        Some(sweep::<F>())
    }
}

fn is_right<F: Defined<Shape: Swept>>(name: &str, _: PhantomData<Ziv<F, f32>>) -> Option<bool> {
    let (kept, wrong) = F::Shape::sweep::<F>()?;
    println!("{name}: keeps {kept} results; wrong at {wrong:x?}");
    Some(wrong.is_empty())
}

#[test]
#[ignore = "it takes minutes, in a build with RUSTFLAGS=-Ctarget-cpu=native"]
fn pairs_give_the_bits_of_the_cpu() {
    let mut results: Vec<bool> = Vec::new();
    macro_rules! check {
        // These two are made of the others.
        (cr_sincos, $($rest:tt)*) => {};
        (cr_lgamma_r, $($rest:tt)*) => {};
        ($function:ident, double, f32) => {
            // Other builds spend no time on compiling it.
            if const { is_built(stringify!($function)) && cfg!(target_feature = "fma") } {
                let kernel = PhantomData::<kernels::$function::devmath<f32>>;
                results.extend(is_right(stringify!($function), kernel));
            }
        };
        ($($other:tt)*) => {};
    }
    devmath::for_each_kernel!(check);
    assert!(!results.is_empty(), "this build has no x86 fma, or no such function");
    assert!(results.iter().all(|&is_right| is_right));
}
