//! The gui module.
