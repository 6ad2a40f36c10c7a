//! Compares the modelled cost with what ptxas makes of the same code.

use std::process::Command;

use crate::harness::{HEADER, kernel, run};

/// One instruction of each weight. `r` is a 32-bit register and `d` a 64-bit one.
const SINGLE_INSTRUCTIONS: &str = "
    add.s32 rrr; mad.lo.s32 rrrr; mul.hi.u32 rrr; shr.s32 rrr; prmt.b32 rrrr; clz.b32 rr; mul24.lo.s32 rrr;
    bfe.u32 rrrr; bfi.b32 rrrrr; div.u32 rrr; div.s32 rrr; rem.u32 rrr; rem.s32 rrr; mul.wide.u32 drr;
    add.s64 ddd; and.b64 ddd; shl.b64 ddr; mul.lo.s64 ddd; mul.hi.u64 ddd; mul.hi.s64 ddd; min.s64 ddd;
    abs.s64 dd; clz.b64 rd; popc.b64 rd; bfind.u64 rd; bfind.s64 rd; bfe.u64 ddrr; bfe.s64 ddrr; bfi.b64 dddrr;
    div.u64 ddd; div.s64 ddd; rem.u64 ddd; rem.s64 ddd; cvt.u32.u64 rd; cvt.s64.s32 dr;
    fma.rn.f32 rrrr; max.f32 rrr; copysign.f32 rrr; set.lt.u32.f32 rrr; cvt.rzi.s32.f32 rr; cvt.f64.f32 dr;
    div.rn.f32 rrr; div.rz.f32 rrr; div.approx.f32 rrr; div.approx.ftz.f32 rrr; div.full.f32 rrr; div.full.ftz.f32 rrr;
    rcp.rn.f32 rr; rcp.approx.f32 rr; rcp.approx.ftz.f32 rr; sqrt.rn.f32 rr; sqrt.rz.f32 rr; sqrt.approx.f32 rr;
    ex2.approx.f32 rr; lg2.approx.ftz.f32 rr; sin.approx.f32 rr; tanh.approx.f32 rr; fma.rn.f16x2 rrrr;
    fma.rn.f64 dddd; min.f64 ddd; div.rn.f64 ddd; div.rz.f64 ddd; rcp.rn.f64 dd; rcp.rz.f64 dd; sqrt.rn.f64 dd;
    sqrt.rz.f64 dd; rsqrt.approx.f64 dd; rcp.approx.ftz.f64 dd";

/// Code in which neighbours fold into each other. Each sample turns `%r4` and `%r5`, or `%d4` and
/// `%d5`, into `%r9` or `%d9`. A `#` becomes the number of the copy, so that constants are not shared.
const SEQUENCES: [(&str, &str); 5] = [
    ("dd", "fma.rn.f64 %d9, %d4, %d4, 0.1#1;"),
    ("dd", "mov.u64 %d6, 0x3fb111#111111; fma.rn.f64 %d9, %d4, %d4, %d6;"),
    (
        "rrr",
        "abs.f32 %r6, %r4; abs.f32 %r7, %r5; rcp.approx.ftz.f32 %r8, %r7; neg.f32 %r7, %r7;
        fma.rn.f32 %r9, %r7, %r8, 1.0; fma.rn.f32 %r8, %r9, %r8, %r8; fma.rn.f32 %r9, %r6, %r8, 12582912.0;
        add.rn.f32 %r9, %r9, -12582912.0; fma.rn.f32 %r9, %r9, %r7, %r6; setp.lt.f32 %p1, %r6, 1e30;
        setp.neu.f32 %p2, %r5, 0.0; and.pred %p3, %p1, %p2; selp.b32 %r9, %r9, %r4, %p3;",
    ),
    (
        "rrr",
        "shr.u32 %r6, %r4, 23; and.b32 %r6, %r6, 255; neg.s32 %r7, %r5; add.s32 %r6, %r6, %r7; min.s32 %r6, %r6, 99;
        cvt.rn.f32.s32 %r6, %r6; and.b32 %r7, %r4, 0x7fffff; or.b32 %r7, %r7, 0x3f800000; mov.b32 %r8, %r7;
        div.rn.f32 %r8, %r8, %r5; mul.rn.f32 %r7, %r8, %r8; fma.rn.f32 %r9, %r7, %r8, %r6;",
    ),
    (
        "ddd",
        "abs.f64 %d6, %d4; sqrt.rn.f64 %d6, %d6; mul.rn.f64 %d7, %d6, %d5; neg.f64 %d8, %d7;
        fma.rn.f64 %d8, %d6, %d5, %d8; add.rn.f64 %d7, %d7, %d8; xor.b64 %d8, %d4, %d5; add.s64 %d8, %d8, %d7;
        setp.gt.f64 %p1, %d7, %d5; selp.b64 %d9, %d7, %d8, %p1;",
    ),
];

fn output(command: &mut Command) -> String {
    let output =
        command.output().unwrap_or_else(|error| panic!("{command:?} must be on PATH: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The sm_90 listing of `kernels`, which are named by their indices.
fn disassemble(kernels: &[String]) -> String {
    let rename = |(index, ptx): (usize, &String)| {
        ptx[HEADER.len()..].replace(" test(", &format!(" k{index}("))
    };
    let ptx: String = kernels.iter().enumerate().map(rename).collect();
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("in.ptx"), format!("{HEADER}{ptx}")).unwrap();
    output(Command::new("ptxas").current_dir(&directory).args([
        "-arch=sm_90",
        "in.ptx",
        "-o",
        "out.cubin",
    ]));
    output(Command::new("nvdisasm").current_dir(&directory).args(["-c", "out.cubin"]))
}

/// Counts a kernel's machine instructions from its entry to its exit, passing over optional calls,
/// which are the slow paths of division and square root.
fn common_path(listing: &str, index: usize) -> u64 {
    let (_, listing) = listing.split_once(&format!("\n.text.k{index}:")).unwrap();
    let lines: Vec<_> = listing
        .lines()
        .take_while(|line| !line.starts_with("//---"))
        .map(str::trim)
        .filter(|line| line.starts_with("/*") || line.ends_with(':'))
        .collect();
    let (mut next, mut count, mut returns) = (0, 0, Vec::new());
    loop {
        let line = lines[next];
        next += 1;
        count += u64::from(!line.ends_with(':'));
        if line.contains("EXIT") {
            return count;
        } else if line.contains("RET") {
            next = returns.pop().unwrap();
        } else if let Some((operation, target)) = line.split_once("`(") {
            let label = format!("{}:", target.split(')').next().unwrap());
            let target = lines.iter().position(|&line| line == label).unwrap();
            if operation.contains("CALL") {
                returns.push(next);
            }
            let is_conditional = operation.contains(['@', ',']);
            let skips_call = || lines[next..target].iter().any(|line| line.contains("CALL"));
            if !operation.contains("BSSY") && (!is_conditional || skips_call()) {
                next = target;
            }
        }
    }
}

/// Kernels with one and five copies of `code`, each with volatile loads and a store that keep it.
fn copies(registers: &str, code: &str) -> [String; 2] {
    let access = |register: char| {
        if register == 'd' { "volatile.global.b64" } else { "volatile.global.b32" }
    };
    let (result, sources) = (registers.chars().next().unwrap(), &registers[1..]);
    let load = |(source, number)| format!("ld.{} %{source}{number}, [%cell];", access(source));
    let loads: String = sources.chars().zip(4..).map(load).collect();
    let copy = format!("{loads} {code} st.{} [%cell], %{result}9;\n", access(result));
    let numbered = |number: u32| copy.replace('#', &number.to_string());
    [1, 5].map(|copies| kernel("", &(0..copies).map(numbered).collect::<String>()))
}

#[test]
#[ignore = "needs ptxas and nvdisasm"]
fn the_model_follows_ptxas() {
    let single = |sample: &'static str| {
        let (opcode, registers) = sample.trim().split_once(' ').unwrap();
        let operands =
            registers.chars().zip([9, 4, 5, 6, 7]).map(|(kind, number)| format!("%{kind}{number}"));
        (registers, format!("{opcode} {};", operands.collect::<Vec<_>>().join(", ")))
    };
    let sequences = SEQUENCES.map(|(registers, code)| (registers, code.to_owned()));
    let samples: Vec<_> = SINGLE_INSTRUCTIONS.split(';').map(single).chain(sequences).collect();
    let kernels: Vec<_> =
        samples.iter().flat_map(|(registers, code)| copies(registers, code)).collect();
    let listing = disassemble(&kernels);
    let mut wrong = Vec::new();
    for (index, (registers, code)) in samples.iter().enumerate() {
        // What one more copy adds, less its loads and its store.
        let each = |count: &dyn Fn(usize) -> u64| {
            (count(2 * index + 1) - count(2 * index)) as f64 / 4.0 - registers.len() as f64
        };
        let modelled =
            each(&|index| run(&kernels[index], &[[0; 3]]).unwrap().1.modelled_instructions);
        let measured = each(&|index| common_path(&listing, index));
        println!("modelled {modelled:3}, ptxas {measured:5}: {code}");
        // ptxas can fold neighbours in ways that a weight for each instruction cannot show.
        let allowed = if code.matches(';').count() == 1 { 0.5 } else { 1.0 };
        if (modelled - measured).abs() > allowed {
            wrong.push((code, modelled, measured));
        }
    }
    assert!(wrong.is_empty(), "unlike ptxas: {wrong:#?}");
}
