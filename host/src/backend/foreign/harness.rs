//! The `apply` kernel that calls a foreign function.
//!
//! The kernel is written as text because the module's version, target and way of declaring
//! parameters are known only at run time. Nothing goes before the user's text, so the line numbers
//! in messages are those of the file.

use crate::subject::Subject;
use anyhow::{Result, ensure};
use devmath::Type;
use devmath::catalog::Signature;
use devmath_ctest::column::{GROUP, RESULTS};
use devmath_ptxsim::{Declaration, Excerpt};

/// What the subject needs of `ptx` with a kernel that calls it, and that kernel's name.
pub fn with_harness(ptx: &str, subject: &Subject) -> Result<(String, String)> {
    let excerpt = devmath_ptxsim::excerpt(ptx, &subject.implementation)?;
    ensure!(excerpt.results.len() == 1, "the function has more than one return value");
    // A text cannot be expected to hold its own hash, so no name that starts with this clashes.
    let kernel = format!("apply_{:016x}", xxhash_rust::xxh3::xxh3_64(ptx.as_bytes()));
    let harness = harness(subject.instance.signature, &excerpt)
        .replace('?', &kernel)
        .replace('#', &subject.implementation);
    Ok((excerpt.text + &harness, kernel))
}

/// A kernel with the parameters of the built-in `apply`. `?` is its name, and `#` the subject's.
fn harness(signature: &Signature, callee: &Excerpt) -> String {
    let sizes = signature.sizes();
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

    let (mut call, mut names) = (String::new(), Vec::new());
    for (position, parameter) in callee.parameters.iter().enumerate() {
        let (name, value) = (format!("?_argument{position}"), register(parameter.bytes));
        call += &match signature.arguments.get(position) {
            Some(ty) => {
                let sign = if ty.is_signed_integer() { 's' } else { 'u' };
                format!("{}ld.global.{sign}{} {value}, [%?_at];\n", address(position), ty.bits())
            }
            // The second result starts as a value that no function gives, so a missing store shows.
            None => "mov.b64 %?_b64, 0x5a5a5a5a5a5a5a5a;
                     st.local.b64 [?_second], %?_b64;
                     mov.u64 %?_b64, ?_second;
                     cvta.local.u64 %?_b64, %?_b64;\n"
                .to_owned(),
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
    if let Some(second) = signature.results.get(1) {
        let bytes = second.bytes();
        call += &format!("ld.local.b{} {}, [?_second];\n", second.bits(), register(bytes));
        call += &store(RESULTS + 1, bytes);
    }

    format!(
        "
        .visible .entry ?(.param .u64 ?_column0, .param .u64 ?_column1, .param .u64 ?_column2,
                          .param .u64 ?_column3, .param .u64 ?_column4, .param .u32 ?_groups) {{
            .local .align 8 .b8 ?_second[8];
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
