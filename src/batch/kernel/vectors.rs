//! The choice of instruction set.
//!
//! The CPU is asked at run time what it can do, and a [`Vectors`] goes out for each answer. A batch
//! uses the best one, and tests and benchmarks use them all.

use std::fmt;

use fearless_simd::{Level, Simd};

/// The vector instructions that a batch uses. The default is the best that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    name: &'static str,
    pub(crate) level: Option<Level>,
}

impl Vectors {
    /// No kernels: the scalar reader takes every record.
    pub const OFF: Self = Self { name: "scalar", level: None };

    /// Each instruction set that this CPU can run the kernels with, best first.
    pub fn available() -> Vec<Self> {
        // The kernels read pairs of bytes as little-endian numbers.
        if cfg!(target_endian = "big") {
            return Vec::new();
        }
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Simd::level)),
            ("avx2", best.as_avx2().map(Simd::level)),
            ("sse4.2", best.as_sse4_2().map(Simd::level)),
            ("sse2", best.as_sse2().map(Simd::level)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(fearless_simd::dispatch!(best, simd => simd.level())))];
        let levels = levels.into_iter().map(|(name, level)| Self { name, level });
        levels.filter(|vectors| vectors.level.is_some()).collect()
    }
}

impl Default for Vectors {
    fn default() -> Self {
        Self::available().first().copied().unwrap_or(Self::OFF)
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
