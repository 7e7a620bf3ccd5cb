//! The scale of the monitor that a host's window is on, where baseview needs to be told it.
//!
//! Some Windows hosts are aware of each monitor's scale in the older of two ways. In those, baseview
//! sizes a new window by the monitor's scale, but forgets any scale to draw it at.

use nice_plug::editor::ParentWindowHandle;

/// `None` if baseview finds it out itself.
#[cfg(windows)]
pub fn of_parent(parent: &ParentWindowHandle) -> Option<f64> {
    use windows_sys::Win32::Foundation::HWND;
    use windows_sys::Win32::UI::HiDpi::GetDpiForWindow;

    const UNSCALED_DPI: f64 = 96.0;
    let ParentWindowHandle::Win32Hwnd(window) = parent else { return None };
    // SAFETY: it returns 0 for a handle that is not a window's.
    match unsafe { GetDpiForWindow(window.get() as HWND) } {
        0 => None,
        dpi => Some(f64::from(dpi) / UNSCALED_DPI),
    }
}

/// `None` if baseview finds it out itself.
#[cfg(not(windows))]
pub fn of_parent(_: &ParentWindowHandle) -> Option<f64> {
    None
}
