//! Vector kernels for skinning.
