//! `host`, the tester, in layers. Each uses only those before it, and no modules import each other
//! in a circle. What is public is so for the program and its tests.
#![allow(missing_docs)]

/// Data, and its forms as text.
pub mod model {
    pub mod benchmark;
    pub mod cases;
    pub mod findings;
    pub mod number;
    pub(crate) mod output;
    pub(crate) mod profile;
    pub mod range;
    pub mod rules;
    pub(crate) mod run;
    pub(crate) mod shard;
    pub mod subject;
    pub(crate) mod symbol;
    pub(crate) mod text;
}

/// The places where a function can run.
pub mod backends {
    pub mod backend;
    pub mod c_harness;
    pub mod choice;
    pub(crate) mod code;
    pub(crate) mod cpu;
    #[cfg(feature = "cuda")]
    mod cuda;
    pub(crate) mod fault;
    pub mod foreign;
    pub mod gpu;
    pub mod gpu_worker;
    pub mod launch;
    pub mod mpfr;
    pub mod nvrtc;
    pub mod opencl;
    pub mod reciprocal;
    pub mod shared;
    mod sim;
    mod sim_gpu;
    pub mod worker;
}

/// Judging and timing functions there.
pub mod running {
    pub mod bench {
        pub mod accuracy;
        pub mod amd;
        pub mod contender;
        mod core_math;
        pub mod cpu;
        pub mod cuda_header;
        pub mod glibc;
        pub mod gpu;
        pub mod header;
        pub mod libm_crate;
        pub mod library;
        mod opencl;
        mod prepared;
        pub(crate) mod scope;
        pub mod sleef;
        pub(crate) mod stages;
        mod timing;
        mod vector;
    }
    pub(crate) mod figure;
    pub mod judge;
    pub mod ledger;
    mod leeway;
    pub(crate) mod progress;
    pub(crate) mod trial;
}

/// Results as files, pages and lines for a terminal.
pub mod reports {
    pub mod accuracy;
    pub mod chart;
    pub(crate) mod destination;
    pub(crate) mod directory;
    mod file;
    pub(crate) mod html;
    mod junit;
    pub(crate) mod outputs;
    mod plot;
    pub(crate) mod report;
    pub mod summary;
    mod terminal;
}

/// The command line.
pub mod commands {
    mod accuracy;
    mod bench;
    mod bruteforce;
    mod checkpoint;
    pub mod cli;
    mod costs;
    mod eval;
    mod export;
    mod list;
    mod merge;
}
