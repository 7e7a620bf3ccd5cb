//! Keeps any number of inputs, on any number of threads, within a gibibyte of address space.

/// Counts the bytes of input that are held at once. Each may take 100 bytes once it is read.
#[derive(Default)]
pub struct Budget {
    spent: usize,
}

impl Budget {
    const BYTES: usize = 1 << 20;

    /// Counts one more input.
    pub fn spend(&mut self, bytes: usize) {
        self.spent = self.spent.saturating_add(bytes);
    }

    /// Whether the inputs so far are more than should be held together.
    pub fn is_spent(&self) -> bool {
        self.spent > Self::BYTES
    }
}

/// Makes threads share two heaps. glibc would reserve 64 MiB for each thread, and `ulimit -v` counts that.
pub fn share_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes only numbers, and is called before any thread is started.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
    }
}
