//! An allocator that counts, for each thread and in all.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Allocations and frees.
    pub calls: usize,
    pub bytes: isize,
    pub peak_bytes: isize,
}

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(Usage { calls: 0, bytes: 0, peak_bytes: 0 }) });
static ALL_THREADS: AtomicIsize = AtomicIsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    ALL_THREADS.fetch_add(change, Relaxed);
    let Usage { calls, bytes, peak_bytes } = USAGE.get();
    USAGE.set(Usage { calls: calls + 1, bytes: bytes + change, peak_bytes: peak_bytes.max(bytes + change) });
}

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// What this thread allocates and frees during some work.
pub fn measure<R>(work: impl FnOnce() -> R) -> (R, Usage) {
    USAGE.set(Usage::default());
    let result = work();
    (result, USAGE.get())
}

/// The bytes that the whole program holds.
pub fn bytes_held() -> isize {
    ALL_THREADS.load(Relaxed)
}
