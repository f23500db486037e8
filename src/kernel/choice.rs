//! Finds the kernels that this CPU can run, and turns a choice among them into a type.

use std::str::FromStr;

use thiserror::Error;

use super::lines::{LineIndex, Multiply};
use super::{Kernel, Portable};
use crate::rules::{Eight, Six, Size, Ten};

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelChoice(Token);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon),
    Portable,
}

/// A kernel name that this CPU cannot run.
#[derive(Debug, Error)]
#[error("this CPU runs only these kernels: {}", .0.join(", "))]
pub struct KernelError(Vec<&'static str>);

/// Work that is generic over the kernel.
pub trait KernelTask {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

impl KernelChoice {
    /// Every kernel that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let tokens = [
            #[cfg(target_arch = "x86_64")]
            super::avx512::Avx512::detect().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            super::avx2::Avx2::detect().map(Token::Avx2),
            #[cfg(target_arch = "aarch64")]
            super::neon::Neon::detect().map(Token::Neon),
            Some(Token::Portable),
        ];
        tokens.into_iter().flatten().map(Self)
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Token::Portable))
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
            Token::Portable => "portable",
        }
    }

    /// Makes the tables that this kernel would otherwise make when it first needs them.
    pub fn prepare(self) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(super::avx512::Avx512(kernel)) | Token::Avx2(kernel) => kernel.prepare(),
            _ => _ = Multiply.tables(),
        }
    }

    /// Runs a task with this kernel on 8x8, and with the portable one on the other sizes.
    pub fn run<T: KernelTask>(self, size: Size, task: T) -> T::Output {
        match (size, self.0) {
            (Size::Six, _) => task.run(Portable::<Six>::default()),
            (Size::Ten, _) => task.run(Portable::<Ten>::default()),
            #[cfg(target_arch = "x86_64")]
            (Size::Eight, Token::Avx512(kernel)) => task.run(kernel),
            #[cfg(target_arch = "x86_64")]
            (Size::Eight, Token::Avx2(kernel)) => task.run(kernel),
            #[cfg(target_arch = "aarch64")]
            (Size::Eight, Token::Neon(kernel)) => task.run(kernel),
            (Size::Eight, Token::Portable) => task.run(Portable::<Eight>::default()),
        }
    }
}

impl FromStr for KernelChoice {
    type Err = KernelError;

    fn from_str(name: &str) -> Result<Self, KernelError> {
        let found = Self::available().find(|kernel| kernel.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| KernelError(Self::available().map(Self::name).collect()))
    }
}

impl std::fmt::Display for KernelChoice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
