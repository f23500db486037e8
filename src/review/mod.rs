//! The review module.
