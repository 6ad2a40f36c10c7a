//! Lets the program find the Rust toolchain's LLVM when cargo does not start it.

fn main() -> Result<(), std::env::VarError> {
    println!("cargo::rerun-if-changed=build.rs");
    let directory = std::env::var("DEP_RUST_LLVM_DIRECTORY")?;
    println!("cargo::rustc-link-arg=-Wl,-rpath,{directory}");
    Ok(())
}
