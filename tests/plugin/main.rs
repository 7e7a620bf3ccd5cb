//! The CLAP plugin in `clack-host`. Every block of every test also proves that `process` does not allocate.

mod bundle;
mod daw;
mod keys;
mod random;
mod sequencing;
mod state;
#[path = "../support/mod.rs"]
mod support;
mod trigger;
