//! `devmath.h`, `host export` and the `opencl` backend.

mod cxx;
mod export;
mod flags;
mod opencl;
mod overloads;
pub mod routes;
mod same_bits;

/// The exit status of `host`, and all that it printed.
fn host(arguments: &[&str]) -> (i32, String) {
    let finished = crate::finish(crate::Folder::new().command("").args(arguments));
    (finished.status, finished.stdout + &finished.stderr)
}
