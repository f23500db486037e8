//! The session module.
