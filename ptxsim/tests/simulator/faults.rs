//! Bad input gives an error that names the line and the cause.

use devmath_ptxsim::{Approximation, Launch, Memory, Module, signatures};
use rand::prelude::*;

use crate::harness::{HEADER, kernel, run};

/// Expects `cause`, on the line that holds `//!`.
fn assert_fault(prelude: &str, body: &str, cause: &str) {
    let ptx = kernel(prelude, body);
    let error = run(&ptx, &[[0; 3]; 32]).expect_err(body);
    assert!(error.to_string().contains(cause), "{body}: {error}");
    let line = ptx.lines().position(|line| line.contains("//!")).map(|index| index as u32 + 1);
    assert_eq!(error.line(), line, "{error}");
}

#[test]
fn faulty_instructions() {
    for (body, cause) in [
        ("bar.sync 0;", "`bar.sync` is not an instruction"),
        ("add.rn.relu.f32 %r0, %r1, %r2;", "`add.rn.relu.f32` is not an instruction"),
        ("prmt.b32.f4e %r0, %r1, %r2, %r3;", "is not an instruction"),
        ("ld.shared.b32 %r0, [%d1];", "is not an instruction"),
        ("add.s32 %r0, %r1;", "takes 3 operands"),
        ("add.s32 %r0, %r1, %r10;", "`%r10` is neither declared"),
        ("add.s64 %d0, %r1, 1;", "narrower"),
        ("add.s32 %d0, %r1, 1;", "wider"),
        ("add.s32 %r0, %r1, 1.5;", "constant"),
        ("mov.u32 %r0, %clock;", "special register"),
        ("mov.u64 %d0, cells;", "address of the parameter"),
        ("ld.param.u64 %d0, [cells+8];", "outside the parameter"),
        ("bra nowhere;", "no label `nowhere`"),
        ("call missing;", "not a declared `.func`"),
        ("trap;", "trap"),
        ("list: .branchtargets a; brx.idx %index, list; a:", "index 1 is past the end"),
        ("list: .branchtargets a, b; a: brx.idx 0, list; b:", "endless loop"),
        ("ld.u32 %r0, [%cell+2];", "misaligned"),
        ("ld.v2.u64 {%d4, %d5}, [%cell+8];", "misaligned"),
        ("ld.u32 %r0, [%cell+32];", "outside"),
        ("st.u32 [%cell-4], 0;", "outside"),
        ("st.u64 [0], 0;", "outside"),
        ("ld.local.u32 %r0, [%cell];", "outside"),
        ("mad.wide.u32 %d4, %index, 8, %cells; st.u64 [%d4+776], 0;", "outside"),
        (".local .b32 a; ld.local.b32 %r0, [a+4];", "outside"),
        (".local .b8 a[99999999999][99999999999];", "limit"),
        (".param .b8 a[0xffffffffffffffff];", "limit"),
        (".local .align 0 .b8 a;", "alignment"),
        ("spin: bra spin;", "endless loop"),
        ("spin: sin.approx.f32 %r1, %r1; fma.rz.f64 %d1, %d1, %d1, 0.1; bra spin;", "endless loop"),
        (&("{".repeat(100_000) + &"}".repeat(100_000)), "nest deeper"),
    ] {
        assert_fault("", &format!("{body} //!"), cause);
    }
}

#[test]
fn faulty_callees_and_variables() {
    for (prelude, body, cause) in [
        (".func f { call f; }", "call f;", "nest deeper"),
        (".func f { .local .b8 a[99999]; call f; }", "call f;", "local memory"),
        (".extern .func f();", "call f;", "not defined"),
        (".func f { wmma.load; }", "@%p0 call f;", "`wmma.load`"),
        (".func f {} .func f {}", "", "defined twice"),
        (".global .b8 a[9999999999];", "ld.b8 %r0, [a];", "limit"),
        (".global .b8 a[1] = {1, 2};", "ld.b8 %r0, [a];", "more initial values"),
        (".shared .b8 a[4];", "mov.u64 %d0, a;", "`.shared`"),
    ] {
        assert_fault(&format!("{prelude} //!"), body, cause);
    }
    assert_fault(".const .b32 a;", "st.b32 [a], 0; //!", "outside");
    assert_fault(".func f(.reg .b64 a) {}", "call f, (%r1); //!", "wrong size");
}

#[test]
fn what_a_kernel_cannot_reach_does_not_matter() {
    let unrelated = ".shared .b8 tile[64]; .entry other { bar.sync 0; } .extern .func vprintf();";
    let ptx = kernel(
        unrelated,
        ".reg .b32 %many<4000000000>; mov.b32 %many3999999999, 7; mov.b32 %r0, %many3999999999;",
    );
    assert_eq!(run(&ptx, &[[0; 3]]).unwrap().0, [7]);
}

#[test]
fn oversized_modules_are_refused() {
    let variables = format!("{HEADER}.global .b8 a{};", ",a".repeat(1 << 18));
    assert!(signatures(&variables).unwrap_err().to_string().contains("functions and variables"));
    // Each use of a table counts, or a short text could take quadratic time.
    let body = format!(
        "list: .branchtargets a{}; {} a:",
        ",a".repeat(3000),
        "brx.idx 0, list;".repeat(3000)
    );
    let error = Module::parse(&kernel("", &body)).err().unwrap();
    assert!(error.to_string().contains("over the limit"), "{error}");
}

#[test]
fn faulty_launches_and_copies() {
    let module = Module::parse(&kernel("", "")).unwrap();
    let mut memory = Memory::default();
    let address = memory.allocate(32).unwrap();
    let good = Launch {
        kernel: "test",
        blocks: 1,
        threads_per_block: 1,
        parameters: &[address],
        approximation: Approximation::Nearest,
    };
    assert!(module.launch(&mut memory, &good).is_ok());
    for bad in [
        Launch { kernel: "other", ..good },
        Launch { blocks: 0, ..good },
        Launch { threads_per_block: 1025, ..good },
        Launch { parameters: &[], ..good },
    ] {
        assert!(module.launch(&mut memory, &bad).is_err(), "{bad:?}");
    }
    assert!(memory.write(address + 1, &[0; 32]).is_err());
    assert!(memory.read(u64::MAX, &mut [0; 2]).is_err());
    assert!(memory.allocate(usize::MAX).is_err());
    assert_eq!(memory.allocate(32).unwrap() % 256, 0);
}

#[test]
fn truncated_text_never_runs() {
    let ptx = kernel(".const .b8 a[2] = {1, 2}; /* note */", ".pragma \"x\";");
    for end in 0..ptx.trim_end().len() {
        assert!(run(&ptx[..end], &[[0; 3]]).is_err(), "{end}");
    }
    assert!(
        signatures(&format!("{HEADER}{}", " ".repeat(64 << 20)))
            .unwrap_err()
            .to_string()
            .contains("64 MiB")
    );
}

/// Swaps words between valid samples. `PTXSIM_MUTATIONS` sets the length of the run.
#[test]
fn mutated_text_never_panics() {
    const PRELUDE: &str =
        ".global .align 8 .u64 table[2] = {1, 2}; .const .u64 pointer = generic(table)+8;
        .func (.param .b32 out) f(.param .b64 in) { .local .align 8 .b8 depot[8]; .reg .b64 %a;
        ld.param.b64 %a, [in]; st.local.b64 [depot], %a; st.param.b32 [out], %a; ret; }";
    const STRUCTURE: [&str; 5] = [
        "and.b32 %r4, %r1, 1; list: .branchtargets one, two; brx.idx %r4, list; one: ret; two:",
        "{ .param .b64 a; .param .b32 b; st.param.b64 [a], %d1; call.uni (b), f, (a); ld.param.b32 %r0, [b]; }",
        "setp.lt.u32 %p1, %laneid, 2; @%p1 bra skip; vote.sync.ballot.b32 %r0, !%p1, -1; skip: @!%p1 exit;",
        "atom.global.cas.b64 %d0, [table+8], %d1, %d2; red.add.f32 [%cell], %r1; ld.v2.u64 {%d4, %d5}, [table];",
        "rcp.approx.ftz.f64 %d0, %d1; ex2.approx.f16x2 %r0, %r1; div.full.f32 %r0, %r1, %r2; cvta.local.u64 %d0, %d1;",
    ];
    const ODDITIES: &str =
        "0 -1 64 0x8000000000000000 4294967295 1e999 é \" /* _ b8 s8 pred bf16x2 {} () [ %r99 sat";
    let samples: Vec<_> = crate::instructions::samples().chain(STRUCTURE.repeat(10)).collect();
    let split = |text: &str| -> Vec<String> {
        let is_word = |letter: u8| letter.is_ascii_alphanumeric() || letter == b'%';
        text.as_bytes()
            .chunk_by(|&a, &b| is_word(a) && is_word(b))
            .map(|word| String::from_utf8_lossy(word).into())
            .collect()
    };
    let mut words = split(&(samples.concat() + PRELUDE));
    words.extend(ODDITIES.split(' ').cycle().take(600).map(String::from));
    words.retain(|word| !word.trim().is_empty());
    let is_like = |a: &str, b: &str| {
        let class = |word: &str| {
            word.chars()
                .next()
                .map(|first| (first.is_ascii_digit(), first.is_alphabetic(), first == '%'))
        };
        class(a) == class(b) && a.ends_with(char::is_numeric) == b.ends_with(char::is_numeric)
    };

    let mut random = StdRng::seed_from_u64(1);
    let rounds = std::env::var("PTXSIM_MUTATIONS").map_or(5000, |rounds| rounds.parse().unwrap());
    let mut accepted = 0;
    for _ in 0..rounds {
        let mut parts = [split(PRELUDE), split(samples.choose(&mut random).unwrap())];
        for _ in 0..random.random_range(1..4) {
            let part = &mut parts[usize::from(random.random_bool(0.85))];
            let word = part.choose_mut(&mut random).unwrap();
            // A word of the same kind gets past the parser more often.
            let tries = if random.random_bool(0.9) { 30 } else { 1 };
            let mut choices =
                std::iter::repeat_with(|| words.choose(&mut random).unwrap()).take(tries);
            if let Some(other) =
                choices.find(|other| tries == 1 || word.len() > 1 && is_like(word, other))
            {
                word.clone_from(other);
            }
        }
        let ptx = kernel(&parts[0].concat(), &parts[1].concat());
        let cases = [[0; 3], [u64::MAX; 3], [1 << 63, 1 << 31, 1], random.random()];
        let outcome =
            std::panic::catch_unwind(|| (signatures(&ptx).is_ok(), run(&ptx, &cases).is_ok()));
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("{ptx}")).1);
    }
    assert!(rounds / 10 < accepted && accepted < rounds * 9 / 10, "{accepted} of {rounds} ran");
}
