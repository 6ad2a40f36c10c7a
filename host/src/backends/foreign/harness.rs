//! The `apply` kernel that calls a foreign function.
//!
//! The kernel is written as text because the module's version, target and way of declaring
//! parameters are known only at run time. Nothing goes before the user's text, so the line numbers
//! in messages are those of the file.

use crate::model::subject::Subject;
use anyhow::{Result, ensure};
use devmath::Type;
use devmath::catalog::Signature;
use devmath_ctest::column::{GROUP, RESULTS};
use devmath_ctest::guard::{self, STRAYED, UNSET};
use devmath_ptxsim::{Declaration, Excerpt};

/// The bytes of the second result with the guard on each side of it.
const ROOM: usize = 2 * guard::BYTES + size_of::<u64>();

/// What the subject needs of `ptx` with a kernel that calls it, and that kernel's name.
pub fn with_harness(ptx: &str, subject: &Subject) -> Result<(String, String)> {
    let excerpt = devmath_ptxsim::excerpt(ptx, &subject.implementation)?;
    ensure!(excerpt.results.len() == 1, "the function has more than one return value");
    // Every added name starts with the hash of the user's text, so none is likely to be in it.
    let kernel = format!("apply_{:016x}", xxhash_rust::xxh3::xxh3_64(ptx.as_bytes()));
    let harness = harness(subject.instance.signature, &excerpt)
        .replace('?', &kernel)
        .replace('#', &subject.implementation);
    Ok((excerpt.text + &harness, kernel))
}

/// A kernel with the parameters of the built-in `apply`. `?` is its name, and `#` the subject's.
fn harness(signature: &Signature, callee: &Excerpt) -> String {
    let sizes = signature.column_sizes();
    let address = |column: usize| {
        format!(
            "ld.param.u64 %?_at, [?_column{column}];
             cvta.to.global.u64 %?_at, %?_at;
             mad.wide.u32 %?_at, %?_row, {}, %?_at;\n",
            sizes[column]
        )
    };
    let register = |bytes: usize| format!("%?_b{}", 8 * bytes.max(2));
    let store = |column: usize, from: usize| {
        let bits = 8 * sizes[column];
        format!("{}st.global.b{bits} [%?_at], {};\n", address(column), register(from))
    };

    let second = format!("[?_room+{}]", guard::BYTES);
    let each_word = |code: &str| -> String {
        let at = |offset| code.replace("WORD", &format!("[?_room+{offset}]"));
        (0..ROOM).step_by(size_of::<u64>()).map(at).collect()
    };

    let (mut call, mut names) = (String::new(), Vec::new());
    for (position, parameter) in callee.parameters.iter().enumerate() {
        let (name, value) = (format!("?_argument{position}"), register(parameter.bytes));
        call += &match signature.arguments.get(position) {
            Some(ty) => {
                let sign = if ty.is_signed_integer() { 's' } else { 'u' };
                format!("{}ld.global.{sign}{} {value}, [%?_at];\n", address(position), ty.bits())
            }
            None => format!(
                "mov.b64 %?_b64, {UNSET:#x};
                 {}mov.u64 %?_b64, ?_room;
                 add.u64 %?_b64, %?_b64, {};
                 cvta.local.u64 %?_b64, %?_b64;\n",
                each_word("st.local.b64 WORD, %?_b64;\n"),
                guard::BYTES
            ),
        };
        call += &format!("{};\n{}", parameter.named(&name), put(parameter, &name, &value));
        names.push(name);
    }
    let result = &callee.results[0];
    call +=
        &format!("{};\ncall (?_result), #, ({});\n", result.named("?_result"), names.join(", "));
    call += &get(result, "?_result", &register(result.bytes));
    if signature.results[0] == Type::Bool {
        // Cut to a byte, 256 would pass for 0.
        call += "min.u32 %?_b32, %?_b32, 255;\n";
    }
    call += &store(RESULTS, result.bytes);
    if let Some(ty) = signature.results.get(1) {
        let (bits, value) = (ty.bits(), register(ty.bytes()));
        call += &format!("ld.local.b{bits} {value}, {second};\n");
        call += &store(RESULTS + 1, ty.bytes());
        call += &format!("mov.b64 %?_b64, {UNSET:#x};\nst.local.b{bits} {second}, %?_b64;\n");
        call += &each_word(&format!(
            "ld.local.b64 %?_b64, WORD;
             setp.ne.b64 %?_test, %?_b64, {UNSET:#x};
             @%?_test bra ?_strayed;\n"
        ));
        call += &format!(
            "bra ?_checked;\n?_strayed:\nmov.b64 %?_b64, {STRAYED:#x};\n{}{}?_checked:\n",
            store(RESULTS, size_of::<u64>()),
            store(RESULTS + 1, size_of::<u64>())
        );
    }

    let columns =
        String::from_iter((0..sizes.len()).map(|at| format!(".param .u64 ?_column{at}, ")));
    format!(
        "
        .visible .entry ?({columns}.param .u32 ?_groups) {{
            .local .align 8 .b8 ?_room[{ROOM}];
            .reg .pred %?_test;
            .reg .b16 %?_b16;
            .reg .b32 %?_b32, %?_row, %?_end;
            .reg .b64 %?_b64, %?_at;
            mov.u32 %?_row, %ctaid.x;
            mov.u32 %?_b32, %ntid.x;
            mov.u32 %?_end, %tid.x;
            mad.lo.u32 %?_row, %?_row, %?_b32, %?_end;
            ld.param.u32 %?_end, [?_groups];
            setp.ge.u32 %?_test, %?_row, %?_end;
            @%?_test bra ?_done;
            mul.lo.u32 %?_row, %?_row, {GROUP};
            add.u32 %?_end, %?_row, {GROUP};
        ?_next:
            {{ {call} }}
            add.u32 %?_row, %?_row, 1;
            setp.lt.u32 %?_test, %?_row, %?_end;
            @%?_test bra ?_next;
        ?_done:
            ret;
        }}\n"
    )
}

fn put(declaration: &Declaration, name: &str, value: &str) -> String {
    match (declaration.is_register, 8 * declaration.bytes) {
        (true, bits) => format!("mov.b{bits} {name}, {value};\n"),
        (false, bits) => format!("st.param.b{bits} [{name}], {value};\n"),
    }
}

fn get(declaration: &Declaration, name: &str, value: &str) -> String {
    match (declaration.is_register, 8 * declaration.bytes) {
        (true, bits) => format!("mov.b{bits} {value}, {name};\n"),
        (false, bits) => format!("ld.param.b{bits} {value}, [{name}];\n"),
    }
}
