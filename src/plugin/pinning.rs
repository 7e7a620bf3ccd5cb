//! Keeps the plugin's code in memory after a host has unloaded it.
//!
//! A file dialog's thread cannot be ended, and runs on until the user closes the dialog. On Linux,
//! Rust's runtime also leaves a destructor on each of the host's threads that has called in.

/// Pins the library that this function is in.
#[cfg(unix)]
pub fn keep_loaded() {
    let mut library = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills in the structure if it succeeds. The handle is leaked on purpose.
    unsafe {
        if libc::dladdr(keep_loaded as *const libc::c_void, library.as_mut_ptr()) != 0 {
            libc::dlopen(library.assume_init().dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    }
}

/// Pins the library that this function is in.
#[cfg(windows)]
pub fn keep_loaded() {
    use windows_sys::Win32::System::LibraryLoader::{
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleHandleExW,
    };
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    let mut library = std::ptr::null_mut();
    // SAFETY: with these flags the second argument is any address in the library.
    unsafe { GetModuleHandleExW(flags, keep_loaded as *const u16, &mut library) };
}
