//! What padded coverage holds for one texel.
//!
//! | Bits | The texel | The rest of the word |
//! |---|---|---|
//! | `1…` | *covered*: a triangle holds its centre | the alpha of the dab under way |
//! | `01…` | *rim*: not covered, but a triangle passes through it | that alpha, halved |
//! | `00…` | *padding*, or unused if all is 0 | the offset to its source, a covered or rim texel |

const COVERED: u16 = 1 << 15;
const RIM: u16 = 1 << 14;
/// The bits of each half of an offset.
const OFFSET_BITS: u32 = 7;
const OFFSET_BIAS: i32 = 1 << (OFFSET_BITS - 1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Word(pub u16);

impl Word {
    pub const UNUSED: Self = Self(0);
    pub const COVERED: Self = Self(COVERED);
    pub const RIM: Self = Self(RIM);

    /// Padding whose source lies at an offset of less than 64 texels each way.
    #[inline]
    pub const fn padding([across, down]: [i32; 2]) -> Self {
        Self(((down + OFFSET_BIAS) << OFFSET_BITS | (across + OFFSET_BIAS)) as u16)
    }

    /// Whether triangles paint it directly.
    #[inline]
    pub const fn is_source(self) -> bool {
        self.0 >= RIM
    }

    #[inline]
    pub const fn is_rim(self) -> bool {
        self.0 & (COVERED | RIM) == RIM
    }

    /// The offset from padding to its source.
    #[inline]
    pub const fn offset(self) -> Option<[i32; 2]> {
        let (across, down) = (self.0 % (1 << OFFSET_BITS), self.0 >> OFFSET_BITS);
        if self.0 == 0 || self.is_source() {
            return None;
        }
        Some([across as i32 - OFFSET_BIAS, down as i32 - OFFSET_BIAS])
    }

    /// The Q0.15 alpha of a source, and 0 for any other texel.
    #[inline]
    pub const fn alpha(self) -> i16 {
        let halved = self.0 & !RIM;
        match self.0 {
            COVERED.. => (self.0 & !COVERED) as i16,
            // The top bit is repeated at the bottom, so that full alpha stays full.
            RIM.. => (halved << 1 | halved >> 13) as i16,
            _ => 0,
        }
    }

    /// A source with at least this alpha. Any other texel stays as it is.
    #[inline]
    pub fn raised(self, alpha: i16) -> Self {
        let alpha = alpha as u16 & !COVERED;
        match self.0 {
            COVERED.. => Self(self.0.max(COVERED | alpha)),
            RIM.. => Self(self.0.max(RIM | alpha >> 1)),
            _ => self,
        }
    }

    /// The same texel with no alpha.
    #[inline]
    pub const fn cleared(self) -> Self {
        match self.0 {
            COVERED.. => Self::COVERED,
            RIM.. => Self::RIM,
            _ => self,
        }
    }
}
