//! Vector kernels for the dab.
