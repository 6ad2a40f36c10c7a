//! The Fortran module, and Fortran's own intrinsics under the drop-in libm.

use super::program::{Program, reproducible};
use super::{directory, linking, run};
use crate::Folder;
use devmath::Type;
use devmath::catalog::{Function, Instance, LETTERS};
use itertools::Itertools;

/// Fortran for `apply`, where `statement` computes the results `r` and `s` from the arrays `a` to `d`.
fn source(
    uses: &str,
    instances: &[Instance],
    statement: impl Fn(Instance) -> String,
) -> (&'static str, String) {
    let procedure = |(which, &instance): (usize, &Instance)| {
        let spell = |ty: Type| match ty {
            Type::Bool => "logical(1)".to_owned(),
            _ => format!("{}({})", if ty.is_float() { "real" } else { "integer" }, ty.bytes()),
        };
        let signature = instance.signature;
        let columns =
            signature.arguments.iter().zip(LETTERS).chain(signature.results.iter().zip(["r", "s"]));
        let names = columns.clone().map(|(_, name)| name).join(", ");
        format!(
            "case ({which})\nblock\n{}\n{}\ncall subject{which}({names})\nend block\n@\
             subroutine subject{which}({names})\n{}\ninteger :: i\n{}\nend subroutine\n",
            columns
                .clone()
                .map(|(&ty, name)| format!("{}, pointer, contiguous :: {name}(:)", spell(ty)))
                .join("\n"),
            columns
                .clone()
                .map(|(_, name)| format!("call c_f_pointer(p{name}, {name}, [rows])"))
                .join("\n"),
            columns.clone().map(|(&ty, name)| format!("{} :: {name}(rows)", spell(ty))).join("\n"),
            statement(instance),
        )
    };
    let parts = Vec::from_iter(instances.iter().enumerate().map(procedure));
    let (cases, procedures): (String, String) =
        parts.iter().map(|it| it.split_once('@').unwrap()).unzip();
    let text = format!(
        "subroutine apply(pa, pb, pc, pd, pr, ps, rows, which) bind(c)\nuse iso_c_binding\n{uses}
         type(c_ptr), value :: pa, pb, pc, pd, pr, ps\ninteger(c_int), value :: rows, which
         select case (which)\n{cases}end select\ncontains\n{procedures}end subroutine\n"
    );
    ("apply.f90", text)
}

/// The statement that calls the module on the elements `at`.
fn assignment(Instance { function, signature }: Instance, at: &str) -> String {
    let arguments =
        LETTERS[..signature.arguments.len()].iter().map(|it| format!("{it}{at}")).join(", ");
    match signature.results.len() {
        1 => format!("r{at} = devmath_{}({arguments})", function.name),
        _ => format!("call devmath_{}({arguments}, r{at}, s{at})", function.name),
    }
}

#[test]
#[ignore = "needs the C package and gfortran"]
fn the_module_has_the_digests_in_arrays_and_in_vectorised_loops() {
    let (folder, includes) = (Folder::new(), directory("include"));
    let [modules, object] = ["", "devmath.o"].map(|name| folder.path(name).display().to_string());
    let gfortran = format!("gfortran -O3 -fopenmp-simd -J {modules}");
    run(&format!(
        "{gfortran} -fno-tree-vrp -std=f2008 -Wall -Werror -c {includes}/devmath.f90 -o {object}"
    ));
    let command = format!("{gfortran} {{}} {object} {}", linking("devmath"));
    let wide = Instance::all().filter(|it| matches!(it.signature.ty, Type::F32 | Type::F64));
    let instances = reproducible(wide);

    let whole = source("use devmath", &instances, |instance| assignment(instance, ""));
    Program::build(&instances, whole, &command).assert_digests("");

    // The same cases through a section of rank 2, and one number for the second argument.
    let pow = [Function::named("pow").unwrap().instance(Type::F64).unwrap()];
    let statement = "do i = 1, rows - 1, 2
        r(i:i + 1) = [devmath_pow(reshape(a(i:i), [1, 1]), b(i)), devmath_pow(a(i + 1:i + 1:3), b(i + 1))]
        end do";
    Program::build(&pow, source("use devmath", &pow, |_| statement.to_owned()), &command)
        .assert_digests("");

    let each =
        |instance| format!("do concurrent (i = 1:rows)\n{}\nend do", assignment(instance, "(i)"));
    let program = Program::build(&instances, source("use devmath", &instances, each), &command);
    program.assert_digests("");
    let callees = program.callees("objdump");
    assert!(
        ["_ZGVbN2v___devmath_MOD_exp_f64", "_ZGVbN2v_devmath_exp_f64"]
            .iter()
            .all(|&it| callees.contains(it))
    );
}

#[test]
#[ignore = "needs the C package and gfortran"]
fn intrinsics_and_powers_have_the_digests_under_the_drop_in_libm() {
    let own = [
        ("pow", "a**b"),
        ("fmod", "mod(a, b)"),
        ("tgamma", "gamma(a)"),
        ("lgamma", "log_gamma(a)"),
    ];
    let names = "pow fmod tgamma lgamma exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh \
                 asinh acosh atanh erf erfc hypot";
    let of = |name| {
        [Type::F32, Type::F64].map(|ty| Function::named(name).unwrap().instance(ty).unwrap())
    };
    let instances = Vec::from_iter(names.split_whitespace().flat_map(of));
    let statement = |instance: Instance| match own.iter().find(|it| it.0 == instance.function.name)
    {
        Some((_, expression)) => format!("r = {expression}"),
        None => assignment(instance, "").replace("devmath_", ""),
    };
    let command = format!("gfortran -O3 {{}} {}", linking("devmath-libm"));
    let program = Program::build(&instances, source("", &instances, statement), &command);
    assert!(program.callees("objdump").contains("_ZGVbN2vv_pow"));
    program.assert_digests("");
}
