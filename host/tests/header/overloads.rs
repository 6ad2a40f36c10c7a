//! OpenCL's vector widths, address spaces and overridden built-ins agree with the scalar symbols.

use super::routes::cases;
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};
use devmath_ctest::table::Table;
use host::backends::{c_harness, gpu::Gpu, launch::DeviceTable, opencl::OpenCl};

/// The cases for each function, a multiple of the widest vector.
const ROWS: usize = 1 << 10;

/// A kernel that counts the lanes in which a form of the function differs from its symbol.
fn kernel(instance: Instance) -> String {
    let Instance { function, signature } = instance;
    let (name, symbol) = (function.name, instance.symbol(DEFAULT_IMPLEMENTATION));
    let is_test = signature.results[0] == Type::Bool;
    let is_mask = |ty: &&Type| ty.is_signed_integer() && ty.bytes() == signature.ty.bytes();
    let mask = Type::ALL.iter().find(is_mask).unwrap().opencl_name();
    let (first, sign) =
        if is_test { (mask, "-") } else { (signature.results[0].opencl_name(), "") };
    let second = signature.results.last().unwrap().opencl_name();
    let stores = signature.results.len() > 1;
    let list = |of: &dyn Fn(String) -> String, out: &str| {
        let each =
            |ty: Type, column: &str| of(format!("((global {} *){column})", ty.opencl_name()));
        c_harness::arguments(signature, each, out)
    };

    let mut checks = String::new();
    for (width, space) in
        [(2, "private"), (3, "global"), (4, "local"), (8, "private"), (16, "global")]
    {
        let vectors = list(&|column| format!("vload{width}(0, {column} + row)"), "out");
        let scalars = list(
            &|column| format!("{column}[row + lane]"),
            &format!("({space} {second} *){space}_one"),
        );
        checks += &format!(
            "{{ {space} {second}{width} *out = ({space} {second}{width} *){space}_all;
                {first} results[16];
                vstore{width}(CALL({vectors}), 0, results);
                for (int lane = 0; lane < {width}; lane++) {{
                  {first} expected = {sign}{symbol}({scalars});
                  wrong += DIFFER(results[lane], expected);
                  wrong += {stores} && DIFFER((({space} {second} *)out)[lane], *({space} {second} *){space}_one);
                }}
            }}\n"
        );
    }
    format!(
        "#define DEVMATH_OVERRIDE_BUILTINS
         {header}
         #ifdef {name}
         #define CALL {name}
         #else
         #define CALL devmath_{name}
         #endif
         #define DIFFER(x, y) ((x) != (y) && ((x) == (x) || (y) == (y)))
         kernel void apply(global void *a, global void *b, global void *c, global void *d, global uint *count, global {second}16 *global_all) {{
           local {second}16 local_all[2];
           private {second}16 private_all[2];
           global void *global_one = global_all + 1;
           local void *local_one = local_all + 1;
           private void *private_one = private_all + 1;
           if (get_global_id(0) > 0) return;
           uint wrong = 0, row = 0;
           for (; row < {ROWS}; row += 16) {{ {checks} }}
           *count = row + wrong;
         }}",
        header = c_harness::header(&[name]),
    )
}

#[test]
#[ignore = "needs an OpenCL device with double"]
fn of_each_shape_agree_with_the_symbols() {
    let device = OpenCl::open(&Default::default()).unwrap();
    // The overloads depend on the signature alone, so the shortest function of each stands for all.
    let mut instances: Vec<Instance> = Instance::all().collect();
    instances.sort_by_cached_key(|instance| c_harness::header(&[instance.function.name]).len());
    let mut seen = Vec::new();
    for instance in instances {
        let signature = instance.signature;
        let is_special = signature.results == [Type::Bool] && signature.arguments.len() == 1;
        let is_covered = match signature.ty {
            Type::F32 | Type::I8 => true,
            Type::F64 => is_special || signature.results.last() == Some(&Type::I32),
            _ => false,
        };
        if !is_covered || seen.contains(&signature) {
            continue;
        }
        seen.push(signature);

        let mut queue = device.queue().unwrap();
        let kernel = queue
            .load(&kernel(instance), "apply")
            .unwrap_or_else(|error| panic!("{instance}: {error:#}"));
        let all = cases(instance);
        let spread: Vec<_> = all.iter().copied().step_by(all.len() / ROWS).take(ROWS).collect();
        let columns = DeviceTable::allocate(&mut queue, signature, ROWS).unwrap();
        columns.upload(&mut queue, &mut Table::of_cases(signature, &spread)).unwrap();
        let ([a, b, c, d, ..], mut count) = (columns.addresses, [0; 4]);
        let (total, scratch) = (queue.allocate(4).unwrap(), queue.allocate(256).unwrap());
        queue.launch(kernel, 1, &[a, b, c, d, total, scratch]).unwrap();
        queue.read(total, &mut count).unwrap();
        assert_eq!(u32::from_le_bytes(count) as usize, ROWS, "{instance}");
    }
}

#[test]
#[ignore = "needs an OpenCL device"]
fn ilogb_brings_its_own_constants() {
    // The first lines stand for a device that made the other choices.
    let source = format!(
        "#undef FP_ILOGB0
         #undef FP_ILOGBNAN
         #define FP_ILOGB0 (-INT_MAX)
         #define FP_ILOGBNAN INT_MIN
         #define DEVMATH_OVERRIDE_BUILTINS
         {}
         kernel void apply(global uchar *agrees) {{
           agrees[0] = ilogb(0.0f) == FP_ILOGB0;
           agrees[1] = ilogb(NAN) == FP_ILOGBNAN;
         }}",
        c_harness::header(&["ilogb"])
    );
    let device = OpenCl::open(&Default::default()).unwrap();
    let mut queue = device.queue().unwrap();
    let (kernel, buffer) = (queue.load(&source, "apply").unwrap(), queue.allocate(2).unwrap());
    let mut agrees = [0; 2];
    queue.launch(kernel, 1, &[buffer]).unwrap();
    queue.read(buffer, &mut agrees).unwrap();
    assert_eq!(agrees, [1, 1]);
}
