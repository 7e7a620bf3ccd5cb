//! What draws the window.

use glow::HasContext;

use crate::link::Renderer;

/// Words from the names of Mesa's, Apple's and Windows' software renderers.
const SOFTWARE_NAMES: [&str; 5] = ["llvmpipe", "softpipe", "Software", "GDI Generic", "Basic Render"];

/// The kind of renderer behind a window's OpenGL, which must be current on this thread.
pub fn renderer_of(gl: &glow::Context) -> Renderer {
    // SAFETY: the question changes nothing, and every version of OpenGL answers it.
    let name = unsafe { gl.get_parameter_string(glow::RENDERER) };
    if SOFTWARE_NAMES.iter().any(|word| name.contains(word)) { Renderer::Software } else { Renderer::Hardware }
}
