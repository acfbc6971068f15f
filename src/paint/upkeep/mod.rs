//! Gutter filling and texture transfer.
