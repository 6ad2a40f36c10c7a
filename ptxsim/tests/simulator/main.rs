//! Tests of the simulator through its public interface.

mod approximations;
mod control;
mod faults;
mod harness;
mod instructions;
mod ptxas;
mod rounding;
