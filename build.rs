fn main() {
    // Rust's runtime leaves a destructor on each thread that calls in. If the host unloaded the
    // plugin, such a thread would crash as it ended. So the library stays mapped.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
