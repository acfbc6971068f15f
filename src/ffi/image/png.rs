//! The PNG header.
