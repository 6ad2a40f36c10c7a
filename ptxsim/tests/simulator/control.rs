//! Divergence, calls, memory and counting.

use devmath_ptxsim::{Signature, signatures};

use crate::harness::{HEADER, evaluate, kernel, run};

fn assert_lanes(prelude: &str, body: &str, threads: u64, expected: impl Fn(u64) -> u64) {
    let (results, _) = run(&kernel(prelude, body), &vec![[0; 3]; threads as usize]).unwrap();
    assert_eq!(results, (0..threads).map(expected).collect::<Vec<_>>(), "{body}");
}

/// The cold block lies after the join, as LLVM lays it out.
const COLD_BLOCK: &str = "
    setp.lt.u32 %p1, %index, %r1;
    @%p1 bra cold;
    activemask.b32 %r4;
    join: activemask.b32 %r5;
    bra.uni done;
    cold: activemask.b32 %r4;
    bra.uni join;
    done: mov.b64 %d0, {%r4, %r5};";

#[test]
fn lanes_meet_again_after_a_cold_block() {
    let results = evaluate(COLD_BLOCK, &[[4, 0, 0]; 32]);
    assert_eq!(results[..4], [0xffff_ffff_0000_000f; 4]);
    assert_eq!(results[4..], [0xffff_ffff_ffff_fff0; 28]);
}

#[test]
fn a_warp_pays_for_each_side_that_a_lane_takes() {
    let issued = |body, cold_lanes| {
        run(&kernel("", body), &[[cold_lanes, 0, 0]; 32]).unwrap().1.ptx_instructions
    };
    let frame = issued("", 0);
    assert_eq!([0, 32, 4].map(|lanes| issued(COLD_BLOCK, lanes) - frame), [6, 7, 8]);
}

#[test]
fn lanes_leave_a_loop_one_by_one_and_wait() {
    let body = "again: add.u32 %r4, %r0, 0; add.u32 %r0, %r4, 1; setp.le.u32 %p1, %r0, %index; @%p1 bra again;
        activemask.b32 %r4; mov.b64 %d0, {0, %r4};";
    assert_lanes("", body, 40, |lane| {
        (lane + 1) | if lane < 32 { 0xffff_ffff } else { 0xff } << 32
    });
}

#[test]
fn a_trap_that_no_lane_reaches_does_not_keep_lanes_apart() {
    let body = "setp.lt.u32 %p1, %index, 5; @%p1 bra join; setp.eq.u32 %p2, %index, 99; @!%p2 bra join; trap;
        join: activemask.b32 %r0;";
    assert_lanes("", body, 32, |_| 0xffff_ffff);
}

#[test]
fn an_indexed_branch_groups_lanes_by_target() {
    let body = "and.b32 %r4, %index, 3; setp.lt.u32 %p1, %index, 8;
        table: .branchtargets even, one, even, join;
        @%p1 brx.idx %r4, table;
        activemask.b32 %r5; bra join;
        even: activemask.b32 %r5; bra join;
        one: activemask.b32 %r5;
        join: activemask.b32 %r6; mov.b64 %d0, {%r5, %r6};";
    let side = |lane| if lane < 8 { [0x55, 0x22, 0x55, 0][lane as usize % 4] } else { 0xf00 };
    assert_lanes("", body, 12, |lane| 0xfff << 32 | side(lane));
}

#[test]
fn recursion_keeps_registers_and_local_memory_apart() {
    let sum = ".func (.param .b32 total) sum(.param .b32 n) {
        .local .align 4 .b8 depot[4]; .reg .b32 %r<4>; .reg .b64 %sp; .reg .pred %p;
        mov.u64 %sp, depot; cvta.local.u64 %sp, %sp;
        ld.param.b32 %r1, [n]; st.b32 [%sp], %r1; st.param.b32 [total], 0;
        setp.eq.u32 %p, %r1, 0; @%p ret;
        sub.u32 %r2, %r1, 1;
        { .param .b32 a; .param .b32 b; st.param.b32 [a+0], %r2; call (b), sum, (a); ld.param.b32 %r2, [b]; }
        ld.local.b32 %r3, [depot]; add.u32 %r3, %r3, %r2; add.u32 %r3, %r3, %r1; st.param.b32 [total], %r3;
        ret; }";
    let body = "{ .param .b32 a, b; st.param.b32 [a], %index; call.uni (b), sum, (a); ld.param.b32 %r0, [b]; }";
    assert_lanes(sum, body, 70, |n| n * (n + 1));
}

#[test]
fn exit_in_a_callee_ends_only_its_threads() {
    let leave = ".func leave(.reg .b32 n) { .reg .pred %p; setp.lt.u32 %p, n, 8; @%p exit; }";
    assert_lanes(leave, "call leave, (%index); activemask.b32 %r0;", 32, |lane| {
        if lane < 8 { 0 } else { 0xffff_ff00 }
    });
}

#[test]
fn inner_scopes_shadow_registers_and_labels() {
    let inner =
        "{ .reg.b32 %r4; mov.b32 %r4, 1; bra skip; mov.b32 %r4, 9; skip: add.u32 %r0, %r0, %r4; }";
    assert_lanes(
        "",
        &format!("mov.b32 %r4, 40; {inner} {inner} add.u32 %r0, %r0, %r4;"),
        1,
        |_| 42,
    );
}

#[test]
fn tables_are_initialised() {
    let tables = ".const .align 4 .s16 small[4] = {1, -2, 3};
        .global .align 16 .f32 floats[] = {0f3F800000, 2.5e-1};
        .global .u64 pointer = generic(floats)+4;";
    let indexed = "mov.u64 %d4, small; mad.wide.u32 %d4, %index, 2, %d4; ld.const.s16 %d0, [%d4];";
    assert_lanes(tables, indexed, 4, |lane| [1, -2_i64, 3, 0][lane as usize] as u64);
    assert_lanes(
        tables,
        "ld.global.nc.v2.f32 {%r4, %r5}, [floats]; mov.b64 %d0, {%r4, %r5};",
        1,
        |_| 0x3e80_0000_3f80_0000,
    );
    assert_lanes(tables, "ld.global.u64 %d4, [pointer]; ld.f32 %r0, [%d4+-4];", 1, |_| 0x3f80_0000);
}

#[test]
fn consecutive_elements_move_at_every_width() {
    for (ty, size) in [("s8", 1), ("s16", 2), ("s32", 4), ("s64", 8)] {
        let body = format!(
            "mad.wide.u32 %d4, %index, {size}, %cells; cvt.u64.u32 %d5, %index; not.b64 %d5, %d5;
            st.global.{ty} [%d4], %d5; ld.{ty} %d0, [%d4]; ld.{ty} %d5, [%cells+{size}]; add.s64 %d0, %d0, %d5;"
        );
        assert_lanes("", &body, 32, |lane| !lane - 2);
    }
}

#[test]
fn atomics_see_each_lane_in_turn() {
    let total = ".global .s32 total = 5;";
    assert_lanes(total, "atom.global.add.u32 %r0, [total], 2;", 70, |lane| 5 + 2 * lane);
    assert_lanes(total, "atom.relaxed.gpu.exch.b32 %r0, [total], %index;", 3, |lane| {
        [5, 0, 1][lane as usize]
    });
    assert_lanes(total, "atom.cas.b32 %r4, [total], %index, 7; ld.u32 %r0, [total];", 6, |_| 7);
    assert_lanes(
        total,
        "neg.s32 %r4, %index; red.min.s32 [total], %r4; ld.u32 %r0, [total];",
        4,
        |_| 0xffff_fffd,
    );
    assert_lanes(
        total,
        "neg.s32 %r4, %index; red.max.u32 [total], %r4; ld.u32 %r0, [total];",
        4,
        |_| 0xffff_ffff,
    );
}

#[test]
fn votes_count_the_active_lanes() {
    let vote = |text: &str, expected: u64| {
        assert_lanes("", &format!("setp.lt.u32 %p1, %index, 3; {text};"), 8, |_| expected)
    };
    vote("vote.sync.ballot.b32 %r0, !%p1, -1", 0xf8);
    vote("vote.sync.any.pred %p0, %p1, 0xff", 1);
    vote("vote.sync.all.pred %p0, %p1, 0xff", 0);
    vote("vote.sync.uni.pred %p0, %p1, 0xff", 0);
    vote("setp.lt.u32 %p1, %index, 8; vote.sync.all.pred %p0, %p1, -1", 1);
}

#[test]
fn signatures_do_not_depend_on_bodies() {
    let ptx = format!(
        "{HEADER}.extern .shared .align 16 .b8 scratch[];
        .func (.param .b32 r) f(.param .f32 x, .param .align 8 .b8 pair[16]);
        .extern .func abort() .noreturn;
        .weak .func (.param .b32 r) f(.param .f32 x, .param .align 8 .b8 pair[16]) {{ {{ tex.1d.v4.f32.s32 {{a,b,c,d}}, [t, {{x}}]; }} }}
        .entry k(.param .u64 .ptr .global .align 4 p, .param .u8 flag) .maxntid 256, 1, 1 {{ bar.sync 0; }}
        .file 1 \"a {{ b.cu\"
        .section .debug_str {{ $L__info: .b8 95,0 }}"
    );
    let signature =
        |name: &str, is_entry, is_defined, parameters: &[usize], return_bytes| Signature {
            name: name.to_owned(),
            is_entry,
            is_defined,
            parameter_bytes: parameters.to_vec(),
            return_bytes,
        };
    let expected = [
        signature("f", false, true, &[4, 16], 4),
        signature("abort", false, false, &[], 0),
        signature("k", true, true, &[8, 1], 0),
    ];
    assert_eq!(signatures(&ptx).unwrap(), expected);
}

#[test]
fn files_work_as_editors_save_them() {
    let ptx = kernel("/* a\nb */", ".loc 1 2 3\n.pragma \"nounroll\"; // é\nadd.u32 %r0, %r1, 1;");
    let saved = format!("\u{feff}{}", ptx.replace('\n', "\r\n"));
    assert_eq!(run(&saved, &[[1, 0, 0]]).unwrap().0, [2]);
}
