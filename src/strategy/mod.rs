//! The strategy module.
