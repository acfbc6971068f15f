//! Ring and ribbon meshes, their encoding, and the PNG header.

mod buffers;
mod c_abi;
mod cases;
mod encoding;
mod expected;
mod meshes;
mod png_header;
