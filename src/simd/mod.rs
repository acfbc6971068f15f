//! Vector kernels and strided memory behind safe functions. It knows plain integers only.

mod code_path;
pub(crate) mod paint;
pub(crate) mod skin;
mod stream;

pub use code_path::CodePath;
pub use stream::{Stream, StreamMut};
