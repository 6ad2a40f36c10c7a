//! `devmath-clang.ll`. LLVM vectorises a call that carries the names of its vector variants, which
//! clang lets no C source give it. So the header calls these wrappers, and clang links them in.

use crate::exports::symbol;
use crate::list;
use crate::variant::{AVX2, Isa, NEON, SSE2, Variant};
use devmath::Type;
use devmath::catalog::Instance;

pub fn ir(isas: &'static [Isa]) -> String {
    // LLVM does not check that a caller has the registers of a variant, so the header chooses a
    // wrapper that names no wider one.
    let usable = Vec::from_iter(isas.iter().filter(|isa| [SSE2, AVX2, NEON].contains(isa)));
    let (mut text, mut declared) = (String::new(), Vec::new());
    for instance in Instance::all().filter(|instance| instance.signature.has_vector_form()) {
        let (signature, scalar) = (instance.signature, symbol(instance));
        let float = if signature.ty == Type::F32 { "float" } else { "double" };
        let parameters =
            |ty: &str| list(instance.function.argument_names, |it| format!("{ty} %{it}"));
        text += &format!("\ndeclare {float} @{scalar}({}) #0\n", parameters(float));
        let mut variants = Vec::new();
        for isa in &usable {
            let variant = Variant::whole(isa, signature.ty);
            let name = variant.symbol(signature, &scalar);
            let (vector, lanes) = (format!("<{} x {float}>", variant.lanes), variant.lanes);
            let shape = "v".repeat(signature.arguments.len());
            variants.push(format!("_ZGV_LLVM_N{lanes}{shape}_{scalar}({name})"));
            text += &format!(
                "declare {vector} @{name}({}) #0\n\
                 define {float} @dvm_{}_{scalar}({scalars}) alwaysinline #0 {{\n  \
                   %result = call {float} @{scalar}({scalars}) \"vector-function-abi-variant\"=\"{}\"\n  \
                   ret {float} %result\n\
                 }}\n",
                parameters(&vector),
                8 * isa.bytes[0],
                variants.join(","),
                scalars = parameters(float),
            );
            declared.push(name);
        }
    }
    format!(
        "; Lets clang 15 and later vectorise calls of the devmath library.\n\
         @llvm.compiler.used = appending global [{} x ptr] [{}], section \"llvm.metadata\"\n\
         attributes #0 = {{ nounwind readnone willreturn }}\n{text}",
        declared.len(),
        list(&declared, |name| format!("ptr @{name}")),
    )
}
