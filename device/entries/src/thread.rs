//! Where a GPU thread is in its launch.

// SAFETY: the compiler defines both as pure functions with these signatures.
unsafe extern "C" {
    /// The position of this thread among all those of the launch.
    #[link_name = "devmath.thread.index"]
    pub safe fn index() -> u32;
    /// The number of threads in the launch.
    #[link_name = "devmath.thread.count"]
    pub safe fn count() -> u32;
}
