//! Tests of the simulator through its public interface.

mod control;
mod harness;
mod instructions;
