//! Which vector instructions this processor offers.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
cpufeatures::new!(avx2, "avx2");

/// The instructions that operations with a vector form run on. Every path gives the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum CodePath {
    /// Plain integer code, which defines the results.
    Scalar,
    /// x86-64 with AVX2.
    Avx2,
    /// 64-bit Arm with NEON.
    Neon,
}

impl CodePath {
    /// The fastest path on this processor, which operations take unless told `force_scalar`.
    #[inline]
    pub fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if avx2::get() {
            return Self::Avx2;
        }
        if cfg!(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")) {
            Self::Neon
        } else {
            Self::Scalar
        }
    }
}

impl core::fmt::Display for CodePath {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "AVX2",
            Self::Neon => "NEON",
        })
    }
}
