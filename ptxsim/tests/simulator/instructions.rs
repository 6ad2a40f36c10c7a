//! Single instructions against values worked out from the PTX ISA document.

use crate::harness::evaluate;

/// Each line is some PTX, then `=>` and the result in hexadecimal.
fn check(table: &str) {
    let is_wrong = |line: &&str| {
        let (body, expected) = line.split_once("=>").unwrap();
        evaluate(body, &[[0; 3]; 33]) != [u64::from_str_radix(expected.trim(), 16).unwrap(); 33]
    };
    let wrong: Vec<_> = table.trim().lines().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[should_panic = "add.s32"]
fn a_wrong_value_is_noticed() {
    check("add.s32 %r0, 1, 1; => 3");
}

#[test]
fn integer_arithmetic() {
    check(
        "add.s16 %h0, -1, 3; => 2
        add.sat.s32 %r0, 0x7fffffff, 1; => 7fffffff
        sub.sat.s32 %r0, -2, 0x7fffffff; => 80000000
        sub.s64 %d0, 0x100000000, 1; => ffffffff
        abs.s16 %h0, -5; => 5
        abs.s32 %r0, 0x80000000; => 80000000
        neg.s64 %d0, 1; => ffffffffffffffff
        min.s16 %h0, 0x8000, 1; => 8000
        min.u32 %r0, -1, 010; => 8
        max.s64 %d0, -1, 0b11; => 3
        mul.hi.s32 %r0, -2, 3; => ffffffff
        mul.hi.u32 %r0, -2, 3U; => 2
        mul.hi.u64 %d0, -1, -1; => fffffffffffffffe
        mul.hi.s64 %d0, -1, -1; => 0
        mul.wide.s16 %r0, -2, 3; => fffffffa
        mul.wide.u32 %d0, -1, 2; => 1fffffffe
        mad.wide.s32 %d0, -1, 2, 0x100000000; => fffffffe
        mad.lo.s32 %r0, 3, 4, 5; => 11
        mul24.lo.s32 %r0, 0xffffff, 2; => fffffffe
        sad.s32 %r0, -3, 4, 1; => 8
        div.s32 %r0, -7, 2; => fffffffd
        div.s64 %d0, 0x8000000000000000, -1; => 8000000000000000
        div.u32 %r0, 7, 0; => ffffffff
        rem.s16 %h0, -7, 2; => ffff
        rem.u64 %d0, -1, 10; => 5
        add.cc.u32 %r4, -1, 1; addc.cc.u32 %r4, -1, %r4; addc.u32 %r0, 2, %r4; => 3
        sub.cc.u64 %d4, 0, 1; subc.cc.u64 %d4, 5, 1; subc.u64 %d0, %d4, 0; => 3
        mad.lo.cc.u32 %r4, -1, -1, -1; madc.hi.u32 %r0, -1, -1, 0; => ffffffff",
    );
}

#[test]
fn bits_and_moves() {
    check(
        "shl.b32 %r0, 1, 32; => 0
        shl.b16 %h0, 0x101, 8; => 100
        shr.s32 %r0, -8, 99; => ffffffff
        shr.u16 %h0, -1, 12; => f
        shr.s64 %d0, 0x8000000000000000, 62; => fffffffffffffffe
        shf.l.wrap.b32 %r0, 0x80000000, 1, 33; => 3
        shf.l.wrap.b32 %r0, 5, 6, 0; => 6
        shf.r.clamp.b32 %r0, 5, 6, 40; => 6
        shf.r.wrap.b32 %r0, 0x10, 1, 4; => 10000001
        bfe.u32 %r0, 0xabcd, 4, 8; => bc
        bfe.s32 %r0, 0xabcd, 4, 8; => ffffffbc
        bfe.s32 %r0, -1, 4, 0; => 0
        bfe.s32 %r0, 0x80000000, 28, 8; => fffffff8
        bfe.u64 %d0, -1, 60, 0x108; => f
        bfi.b32 %r0, 0xff, 0x1000, 4, 4; => 10f0
        bfi.b64 %d0, -1, 0, 62, 9; => c000000000000000
        prmt.b32 %r0, 0x33221100, 0x87665544, 0xf740; => ff874400
        lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x1a; => 1a
        clz.b64 %r0, 1; => 3f
        popc.b64 %r0, -1; => 40
        brev.b32 %r0, 3; => c0000000
        bfind.u32 %r0, 0; => ffffffff
        bfind.s32 %r0, -5; => 2
        bfind.shiftamt.u64 %r0, 4; => 3d
        cnot.b32 %r0, 0; => 1
        mov.pred %p1, -1; not.pred %p2, %p1; xor.pred %p0, %p1, %p2; => 1
        mov.b64 %d4, 0x100000002; mov.b64 {%r4, %r5}, %d4; mov.b64 %d0, {%r5, %r4}; => 200000001
        mov.b64 %d4, 0x1000200030004; mov.b64 {%h4, _, %h5, _}, %d4; mov.b32 %r0, {%h5, %h4}; => 40002
        { .param .b8 a[8]; st.param.v2.b32 [a], {-1, 7}; st.param.b8 [a+1], 0x80; ld.param.b64 %d0, [a]; } => 7ffff80ff
        { .param .b32 a; st.param.b32 [a], 0x80000000; ld.param.s16 %d0, [a+2]; } => ffffffffffff8000",
    );
}

#[test]
fn comparisons() {
    check(
        "setp.lt.s16 %p0, 0x8000, 0; => 1
        setp.hs.u64 %p0, -1, 0; => 1
        setp.ne.f32 %p0, 0f7fc00000, 1.0; => 0
        setp.neu.f32 %p0, 0f7fc00000, 1.0; => 1
        setp.num.f64 %p0, 1.0, 2.0; => 1
        setp.eq.f64 %p0, 0.0, -0.0; => 1
        setp.gt.f32 %p0, 0f00000001, 0.0; => 1
        setp.gt.ftz.f32 %p0, 0f00000001, 0.0; => 0
        setp.lt.and.s32 %p1|%p0, 2, 1, !%p0; => 1
        mov.pred %p1, 1; @%p1 setp.lt.s32 %p1|%p0, 2, 1; => 1
        mov.b32 %r4, 0xbc003c00; setp.lt.f16x2 %p1|%p0, %r4, %r1; => 1
        mov.b32 %r4, 0xbc003c00; set.lt.f16x2.f16x2 %r0, %r4, %r1; => 3c000000
        set.le.u32.f32 %r0, 1.0, 1.0; => ffffffff
        set.le.f32.s32 %r0, 1, 1; => 3f800000
        selp.f64 %d0, 1.0, 2.0, %p0; => 4000000000000000
        testp.subnormal.f32 %p0, 0f80000001; => 1
        testp.subnormal.f32 %p0, 0.0; => 0
        testp.finite.f64 %p0, 0d7ff0000000000000; => 0",
    );
}

#[test]
fn float_arithmetic() {
    check(
        "add.f32 %r0, 0f7f800000, 0fff800000; => 7fffffff
        mul.rn.f32 %r0, 0fffc00001, 1.0; => 7fffffff
        add.rp.f32 %r0, 1.0, 0f00000001; => 3f800001
        add.rp.ftz.f32 %r0, 1.0, 0f00000001; => 3f800000
        sub.rm.f64 %d0, 1.0, 1.0; => 8000000000000000
        mul.rz.f32 %r0, 0f7f000000, 4.0; => 7f7fffff
        mul.ftz.f32 %r0, 0f80800000, 0.5; => 80000000
        add.sat.f32 %r0, 0.75, 0.75; => 3f800000
        fma.rn.f32 %r0, 0f3f800001, 0f3f800001, 0fbf800002; => 28800000
        fma.rm.f32 %r0, 0f00000001, 0f80000001, 1.0; => 3f7fffff
        div.rz.f32 %r0, 1.0, 3.0; => 3eaaaaaa
        rcp.rn.f32 %r0, 3.0; => 3eaaaaab
        rcp.rp.f64 %d0, 3.0; => 3fd5555555555556
        sqrt.rp.f32 %r0, 2.0; => 3fb504f4
        sqrt.rz.f64 %d0, 2.0; => 3ff6a09e667f3bcc
        sqrt.rp.f64 %d0, 0d0000000000000001; => 1e60000000000000
        sqrt.rm.f32 %r0, -0.0; => 80000000
        min.f32 %r0, 0.0, -0.0; => 80000000
        max.f64 %d0, -0.0, 0.0; => 0
        max.f32 %r0, 1.0, 0f7f800001; => 3f800000
        min.f32 %r0, 0fffc00000, 1.0; => 3f800000
        max.NaN.f32 %r0, 1.0, 0f7fc00000; => 7fffffff
        copysign.f32 %r0, -1.0, 2.0; => c0000000
        abs.f64 %d0, -2.0; => 4000000000000000
        neg.ftz.f32 %r0, 0f00000001; => 80000000
        mov.b16 %h4, 0x3c01; mov.b16 %h5, 0xbc02; fma.rn.f16 %h0, %h4, %h4, %h5; => 10
        mov.b32 %r4, 0x40003c00; add.rn.f16x2 %r4, %r4, %r4; neg.f16x2 %r0, %r4; => c400c000
        mov.b16 %h4, 0x4040; mul.rn.bf16 %h0, %h4, %h4; => 4110",
    );
}

#[test]
fn conversions() {
    check(
        "cvt.s64.s8 %d0, 0x180; => ffffffffffffff80
        cvt.u8.s32 %r0, -1; => ff
        cvt.s16.u32 %d0, 0x8000; => ffffffffffff8000
        cvt.sat.u8.s32 %h0, -1; => 0
        cvt.rn.f32.u64 %r0, -1; => 5f800000
        cvt.rz.f32.u64 %r0, -1; => 5f7fffff
        cvt.rm.f32.s32 %r0, -16777217; => cb800001
        cvt.rni.s32.f32 %r0, 2.5; => 2
        cvt.rmi.s32.f32 %r0, 0f80000001; => ffffffff
        cvt.rmi.ftz.s32.f32 %r0, 0f80000001; => 0
        cvt.rzi.u32.f32 %r0, -3.0; => 0
        cvt.rzi.s16.f64 %h0, 1e9; => 7fff
        cvt.rzi.s32.f32 %r0, 0f7fc00000; => 0
        cvt.rzi.s32.f64 %r0, 0d7ff8000000000000; => 80000000
        cvt.rzi.u64.f32 %d0, 0f7fc00000; => 8000000000000000
        cvt.rpi.f32.f32 %r0, -0.5; => 80000000
        cvt.sat.f32.f32 %r0, 0f7fc00000; => 0
        cvt.rp.f32.f64 %r0, 1e-300; => 1
        cvt.f64.f32 %d0, 0f00000001; => 36a0000000000000
        cvt.rn.f16.f64 %h0, 0d3ff0020000000001; => 3c01
        cvt.rn.f16.f32 %h0, 65520.0; => 7c00
        cvt.rz.f16.f32 %h0, 65520.0; => 7bff
        cvt.rn.bf16.f32 %h0, 0f7fc00000; => 7fff
        cvt.rn.f16x2.f32 %r0, 1.0, 2.0; => 3c004000
        mov.b16 %h4, 1; cvt.f32.f16 %r0, %h4; => 33800000",
    );
}
