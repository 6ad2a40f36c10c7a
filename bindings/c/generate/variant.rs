//! The vector function ABI: the forms in which a compiler may call a function from a vectorised loop.

use devmath::Type;
use devmath::catalog::Signature;

/// An instruction set of the ABI.
#[derive(PartialEq)]
pub struct Isa {
    pub letter: char,
    /// What a caller has, in rustc's words.
    pub feature: &'static str,
    /// The bytes of a register of floats, and of one of integers.
    pub bytes: [usize; 2],
}

pub const SSE2: Isa = Isa { letter: 'b', feature: "sse2", bytes: [16, 16] };
const AVX: Isa = Isa { letter: 'c', feature: "avx", bytes: [32, 16] };
pub const AVX2: Isa = Isa { letter: 'd', feature: "avx2", bytes: [32, 32] };
pub const AVX512: Isa = Isa { letter: 'e', feature: "avx512f", bytes: [64, 64] };
pub const NEON: Isa = Isa { letter: 'n', feature: "neon", bytes: [16, 16] };

pub fn isas(architecture: &str) -> &'static [Isa] {
    match architecture {
        "x86_64" => &[SSE2, AVX, AVX2, AVX512],
        "aarch64" => &[NEON],
        _ => &[],
    }
}

#[derive(Clone, Copy)]
pub struct Variant {
    pub isa: &'static Isa,
    pub ty: Type,
    pub lanes: usize,
    /// Whether an `int` comes before the arguments. The header's `library.h` says why.
    pub is_widened: bool,
}

impl Variant {
    /// The one that fills a register.
    pub fn whole(isa: &'static Isa, ty: Type) -> Variant {
        Variant { isa, ty, lanes: isa.bytes[0] / ty.bytes(), is_widened: false }
    }

    /// Each one that gcc may call.
    pub fn all(isas: &'static [Isa], ty: Type) -> impl Iterator<Item = Variant> {
        isas.iter().flat_map(move |isa| {
            let whole = Variant::whole(isa, ty);
            match *isa {
                NEON => [whole, Variant { lanes: whole.lanes / 2, ..whole }],
                _ => [whole, Variant { isa, is_widened: true, ..Variant::whole(&AVX2, ty) }],
            }
        })
    }

    /// Its name, for the scalar function `symbol`.
    pub fn symbol(self, signature: &Signature, symbol: &str) -> String {
        self.mangled(signature.arguments.len() + usize::from(self.is_widened), symbol)
    }

    pub fn mangled(self, vectors: usize, symbol: &str) -> String {
        format!("_ZGV{}N{}{}_{symbol}", self.isa.letter, self.lanes, "v".repeat(vectors))
    }

    /// The registers that hold one value of `ty` for each lane: how many, and their type in Rust.
    pub fn registers(self, ty: Type) -> (usize, String) {
        let bytes = self.lanes * ty.bytes();
        let each = bytes.min(self.isa.bytes[usize::from(!ty.is_float())]);
        (bytes / each, format!("Vector{}", 8 * each))
    }
}
