//! The examples for MLIR, XLA and Julia, with those compilers.

use crate::simulate::{self, PRELUDE, instance};
use crate::toolchains::Scratch;
use crate::{assert_has, link};
use devmath::Type;
use devmath_ptxsim::Module;

#[test]
#[ignore = "needs MLIR"]
fn mlir() {
    let scratch = Scratch::new();
    let printed = scratch.run("$EXAMPLES/mlir/build $ARTIFACTS . >report; ./math");
    assert_eq!(printed, "remf(1e10, 3) = 1\nremf(-7, 2) = -1\nexpm1(1e-10) = 1e-10\n");

    for (name, call) in [("fmod", "@wrap(float %a, float %b)"), ("expm1", "@growth(float %a)")] {
        let instance = instance(name, Type::F32);
        let kernel =
            simulate::kernel("f", instance.signature, &format!("%first = call float {call}"));
        let ir = scratch.read("math.ll").replace("source_filename", ";");
        let (_, ptx) = link(&format!("{PRELUDE}{ir}{kernel}"), "nvptx64", "output.ptx");
        let (module, cases) = (Module::parse(&ptx).unwrap(), simulate::cases(instance));
        let results = simulate::run((&module, "f"), instance.signature, &cases, Vec::from);
        assert_eq!(simulate::difference(instance, &cases, &results), None);
    }
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_loses_expm1_without_the_example_s_first_pass() {
    let printed = Scratch::new().run(
        "cp -r $EXAMPLES/mlir .; sed -i 's/ --convert-math-to-libm --/ --/' mlir/build
         mlir/build $ARTIFACTS .; ./math",
    );
    assert_has(&printed, "expm1(1e-10) = 0\n");
}

#[test]
#[ignore = "needs JAX"]
fn xla() {
    let scratch = Scratch::new();
    let printed = scratch.run("$DEVMATH_PYTHON $EXAMPLES/xla/wrap.py $ARTIFACTS .");
    assert_has(&printed, "xla.tanh");
    let bytes = std::fs::read(scratch.path("results.f32")).unwrap();
    let floats: Vec<f32> = bytes.as_chunks().0.iter().map(|&raw| f32::from_le_bytes(raw)).collect();
    let [x, y, results] = floats.as_chunks::<1024>().0 else { panic!("{} floats", floats.len()) };
    for ((&x, &y), result) in x.iter().zip(y).zip(results) {
        assert_eq!(result.to_bits(), devmath::tanh(x % y).to_bits(), "{x} {y}");
    }
}

#[test]
#[ignore = "needs Julia"]
fn julia() {
    let scratch = Scratch::new();
    let printed = scratch.run("julia $EXAMPLES/julia/remainders.jl $ARTIFACTS .");
    assert_eq!(printed.matches("rem and mod agree").count(), 3, "{printed}");

    let confused = "sed s/mod_floor_f32/fmod_f32/ $EXAMPLES/julia/remainders.jl >confused.jl
                    julia -O0 confused.jl $ARTIFACTS .";
    assert_has(&scratch.try_run(confused).unwrap_err(), "but devmath gives");
}
