//! Runs PTX text on the CPU, a 32-lane warp at a time.
