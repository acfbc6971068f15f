//! Names that need no allocator and can sit in flash.

use core::fmt;

use crate::error::{ErrorKind, Result};

/// A name of up to 31 bytes of UTF-8.
#[derive(Clone, Copy, Default, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct BoneName {
    /// The text, and then a 0.
    text: [u8; 32],
}

impl BoneName {
    /// The longest name, in bytes.
    pub const MAX_LEN: usize = 31;

    /// The name with this text, which may be empty.
    ///
    /// # Errors
    /// `InvalidName` past [`Self::MAX_LEN`] bytes, or for text with a NUL in it.
    pub fn new(text: &str) -> Result<Self> {
        if text.len() > Self::MAX_LEN || text.bytes().any(|byte| byte == 0) {
            return Err(ErrorKind::InvalidName.of(&c"name"));
        }
        Ok(Self::from_bytes(text.as_bytes()))
    }

    /// A name for a constant rig: `BoneName::literal(b"jaw")`. One too long does not compile.
    pub const fn literal<const N: usize>(text: &[u8; N]) -> Self {
        const { assert!(N <= Self::MAX_LEN, "a bone's name has at most 31 bytes") };
        Self::from_bytes(text)
    }

    /// The text; empty if it is not UTF-8.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(self.bytes()).unwrap_or_default()
    }

    const fn from_bytes(bytes: &[u8]) -> Self {
        let (mut text, mut index) = ([0; 32], 0);
        while index < bytes.len() && index < Self::MAX_LEN {
            text[index] = bytes[index];
            index += 1;
        }
        Self { text }
    }

    fn bytes(&self) -> &[u8] {
        self.text.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// The index of the first of `names` that is `text`.
    pub(crate) fn find(names: &[Self], text: &str) -> Option<u16> {
        names.iter().position(|name| name.answers_to(text)).and_then(|index| index.try_into().ok())
    }

    /// Whether this is `text`. An empty name answers to nothing.
    pub(crate) fn answers_to(&self, text: &str) -> bool {
        !text.is_empty() && self.bytes() == text.as_bytes()
    }
}

/// What follows the 0 plays no part.
impl PartialEq for BoneName {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl fmt::Debug for BoneName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for BoneName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
