//! Wraps a few instructions in a kernel and runs it.

use devmath_ptxsim::{Approximation, Error, Launch, Memory, Module, Profile};

pub const HEADER: &str = ".version 7.8\n.target sm_90\n.address_size 64\n";

/// A kernel in which `body` finds a thread's three inputs in `%d1` to `%d3`, their low bits in
/// `%r1` to `%r3` and `%h1` to `%h3`, and its index in `%index`. Its result is the OR of `%d0`,
/// `%r0`, `%h0` and `%p0`, which start at zero. `%cell` points at the thread's 32 bytes.
pub fn kernel(prelude: &str, body: &str) -> String {
    let input = |n| {
        format!(
            "ld.global.b64 %d{n}, [%cell+{}]; cvt.u32.u64 %r{n}, %d{n}; cvt.u16.u64 %h{n}, %d{n};",
            8 * n
        )
    };
    let inputs = [1, 2, 3].map(input).concat();
    format!(
        "{HEADER}{prelude}
        .visible .entry test(.param .u64 cells) {{
            .reg .b64 %d<10>, %cells, %cell; .reg .b32 %r<10>, %index; .reg .b16 %h<10>; .reg .pred %p<10>;
            mov.u32 %r1, %ctaid.x; mov.u32 %r2, %ntid.x; mov.u32 %r3, %tid.x;
            mad.lo.s32 %index, %r1, %r2, %r3;
            ld.param.u64 %cells, [cells]; mad.wide.u32 %cell, %index, 32, %cells;
            {inputs}
            mov.b64 %d0, 0; mov.b32 %r0, 0; mov.b16 %h0, 0; mov.pred %p0, 0;
            {body}
            cvt.u64.u32 %d1, %r0; cvt.u64.u16 %d2, %h0; selp.b64 %d3, 1, 0, %p0;
            or.b64 %d0, %d0, %d1; or.b64 %d0, %d0, %d2; or.b64 %d0, %d0, %d3;
            st.global.b64 [%cell], %d0;
            ret;
        }}\n"
    )
}

/// Runs a [`kernel`] with one thread for each case. Over 1024 cases must fill whole blocks.
pub fn launch(
    module: &Module,
    cases: &[[u64; 3]],
    approximation: Approximation,
) -> Result<(Vec<u64>, Profile), Error> {
    let mut bytes: Vec<u8> =
        cases.iter().flat_map(|&[a, b, c]| [0, a, b, c]).flat_map(u64::to_le_bytes).collect();
    let mut memory = Memory::default();
    let cells = memory.allocate(bytes.len())?;
    memory.write(cells, &bytes)?;
    let launch = Launch {
        kernel: "test",
        blocks: cases.len().div_ceil(1024) as u32,
        threads_per_block: cases.len().min(1024) as u32,
        parameters: &[cells],
        approximation,
    };
    let profile = module.launch(&mut memory, &launch)?;
    memory.read(cells, &mut bytes)?;
    let results = bytes.as_chunks().0.iter().step_by(4).map(|&word| u64::from_le_bytes(word));
    Ok((results.collect(), profile))
}

pub fn run(ptx: &str, cases: &[[u64; 3]]) -> Result<(Vec<u64>, Profile), Error> {
    launch(&Module::parse(ptx)?, cases, Approximation::Nearest)
}

pub fn evaluate(body: &str, cases: &[[u64; 3]]) -> Vec<u64> {
    run(&kernel("", body), cases).unwrap_or_else(|error| panic!("{body}: {error}")).0
}
