//! Tells IR that a newer LLVM wrote from IR that is only wrong.

/// What a user can do with such a compiler instead.
pub const ADVICE: &str = "Use a release of that compiler which has LLVM 22 or older, or give it \
                          devmath's libdevice.10.bc, as docs/libdevice.md shows. Triton takes that \
                          file in TRITON_LIBDEVICE_PATH, and for AMD devmath-amdgcn.bc in `extern_libs`.";

const OWN_VERSION: u32 = 22;

/// How the words begin that only later versions write: constants, and an attribute.
const LATER_WORDS: &[&str] =
    &["f0x", "+inf", "-inf", "+qnan", "-qnan", "+nan", "-nan", "+snan", "-snan", "denormal_fpenv"];

/// Whether the reader's `error`, which quotes the line at fault, came of a newer LLVM's `input`.
pub fn explains(error: &str, input: &[u8]) -> bool {
    let is_later = |text: &str, before: &str| {
        let versions = text.split(before).skip(1).filter_map(|rest| rest.split_once('.'));
        versions.filter_map(|(major, _)| major.parse::<u32>().ok()).any(|major| major > OWN_VERSION)
    };
    // LLVM's own spelling of a decimal, which it now uses for one that needs rounding too.
    let is_rounded = |word: &str| {
        let fraction = word.split_once('.').map_or("", |(_, fraction)| fraction);
        error.contains("constant invalid for type") && fraction.find('e') == Some(6)
    };
    let mut words = error.lines().skip(1).flat_map(|line| line.split([' ', ',', '(']));
    is_later(error, "Producer: 'LLVM")
        || is_later(&String::from_utf8_lossy(input), "clang version ")
        || words
            .any(|word| is_rounded(word) || LATER_WORDS.iter().any(|start| word.starts_with(start)))
}

/// Whether only later versions name an architecture so.
pub fn names(architecture: &str) -> bool {
    architecture.starts_with("amdgpu")
}

#[cfg(test)]
mod tests {
    #[test]
    fn bitcode_is_known_by_its_producer() {
        let error = |version| {
            format!(
                "Unknown attribute kind (120) (Producer: 'LLVM{version}' Reader: 'LLVM 22.1.2')"
            )
        };
        assert!(super::explains(&error("23.0.0git"), b""));
        assert!(!super::explains(&error("22.1.8"), b""));
    }
}
