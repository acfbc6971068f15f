//! Picking and painting on the body.
