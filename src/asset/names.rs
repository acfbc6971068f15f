//! Finding things by name.
//!
//! A section of names is their count, the offset in bytes at which each ends, and then their UTF-8.
//! Each has a 0 after it, which its end includes.

use super::file::{Asset, or_empty};
use super::format::NAMES;
use crate::error::{ErrorKind, Result, Subject};
use crate::simd::as_bytes;

/// The most bytes in a name.
pub const MAX_NAME_LEN: usize = 1024;

/// What an asset has a list of. Within a list, names differ and none is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Item {
    /// A joint of the rig.
    Joint = 0,
    /// A robot's link. Its index is that of the joint that carries it.
    Link = 1,
    /// One of the file's meshes. Its index is that of its submesh.
    Mesh = 2,
    /// A texture map.
    Texture = 3,
    /// A morph target. Its index is that of its weight, and of its curve in each clip.
    MorphTarget = 4,
    /// A clip.
    Clip = 5,
    /// An event of any clip, or a cue of any show.
    Event = 6,
    /// An actuator.
    Actuator = 7,
    /// A show.
    Show = 8,
    /// A robot's chain, which has the name of the link at its tip.
    Chain = 9,
}

impl Item {
    #[cfg(feature = "ffi")]
    pub(crate) const fn from_number(number: u32) -> Option<Self> {
        Some(match number {
            0 => Self::Joint,
            1 => Self::Link,
            2 => Self::Mesh,
            3 => Self::Texture,
            4 => Self::MorphTarget,
            5 => Self::Clip,
            6 => Self::Event,
            7 => Self::Actuator,
            8 => Self::Show,
            9 => Self::Chain,
            _ => return None,
        })
    }

    /// Its name in messages, such as `morph target`.
    #[doc(hidden)]
    pub fn noun(self) -> &'static str {
        self.subject().to_str().unwrap_or_default()
    }

    pub(super) const fn subject(self) -> Subject {
        match self {
            Self::Joint => &c"joint",
            Self::Link => &c"link",
            Self::Mesh => &c"mesh",
            Self::Texture => &c"texture",
            Self::MorphTarget => &c"morph target",
            Self::Clip => &c"clip",
            Self::Event => &c"event",
            Self::Actuator => &c"actuator",
            Self::Show => &c"show",
            Self::Chain => &c"chain",
        }
    }
}

/// What picks an item from its list: a name or an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Key<'a> {
    /// The item of this name.
    Name(&'a str),
    /// The item at this place, counted from 0.
    Index(usize),
}

impl<'a> From<&'a str> for Key<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for Key<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// A section of names.
#[derive(Clone, Copy)]
struct Names<'a> {
    ends: &'a [u32],
    text: &'a [u8],
}

impl<'a> Names<'a> {
    /// A name without the 0 that is known to follow it.
    fn get(&self, index: usize) -> Option<&'a [u8]> {
        let start = self.ends.get(index.wrapping_sub(1)).map_or(0, |&end| end as usize);
        let (&last, name) = self.text.get(start..*self.ends.get(index)? as usize)?.split_last()?;
        (last == 0 && name.len() <= MAX_NAME_LEN).then_some(name)
    }
}

impl<'a> Asset<'a> {
    #[inline(never)]
    fn list(&self, kind: Item) -> Result<Names<'a>> {
        let words = or_empty(self.section(NAMES, kind as usize, &c"names"))?;
        let (&count, rest) = words.split_first().unwrap_or((&0, &[]));
        let (ends, text) =
            rest.split_at_checked(count as usize).ok_or(ErrorKind::Malformed.of(&c"names"))?;
        Ok(Names { ends, text: as_bytes(text) })
    }

    /// How many items of a kind there are.
    ///
    /// # Errors
    /// Only those of [any accessor](Asset).
    pub fn count(&self, kind: Item) -> Result<usize> {
        self.list(kind).map(|names| names.ends.len())
    }

    /// The name of an item.
    ///
    /// # Errors
    /// `IndexOutOfRange`; `InvalidName`.
    pub fn name(&self, kind: Item, index: usize) -> Result<&'a str> {
        let names = self.list(kind)?;
        if index >= names.ends.len() {
            return Err(ErrorKind::IndexOutOfRange.at(kind.subject(), index));
        }
        let name = names.get(index).and_then(|name| core::str::from_utf8(name).ok());
        name.ok_or(ErrorKind::InvalidName.at(kind.subject(), index))
    }

    /// The names of all items of a kind, in order. One that cannot be read is empty.
    pub fn names(&self, kind: Item) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        let asset = *self;
        (0..self.count(kind).unwrap_or(0)).map(move |index| asset.name(kind, index).unwrap_or(""))
    }

    /// The index of the item with this name, in time linear in the names.
    ///
    /// # Errors
    /// `Absent`.
    pub fn find(&self, kind: Item, name: &str) -> Result<usize> {
        self.find_bytes(kind, name.as_bytes())
    }

    /// [`Self::find`], which links no check of UTF-8.
    #[inline(never)]
    pub(crate) fn find_bytes(&self, kind: Item, name: &[u8]) -> Result<usize> {
        let names = self.list(kind)?;
        let found = (0..names.ends.len()).find(|&index| names.get(index) == Some(name));
        found.ok_or(ErrorKind::Absent.of(kind.subject()))
    }

    /// The index of the joint with this name, as solvers take it.
    ///
    /// # Errors
    /// `Absent`.
    pub fn joint(&self, name: &str) -> Result<u16> {
        self.joint_of_bytes(name.as_bytes())
    }

    pub(crate) fn joint_of_bytes(&self, name: &[u8]) -> Result<u16> {
        let index = self.find_bytes(Item::Joint, name)?;
        u16::try_from(index).or(Err(ErrorKind::TooLarge.of(&c"joints")))
    }

    #[inline]
    pub(super) fn index_of(&self, kind: Item, key: Key<'_>) -> Result<usize> {
        match key {
            Key::Name(name) => self.find(kind, name),
            Key::Index(index) => Ok(index),
        }
    }

    /// The section with this tag that belongs to an item.
    #[inline]
    pub(super) fn section_of(&self, tag: u32, kind: Item, key: Key<'_>) -> Result<&'a [u32]> {
        self.section(tag, self.index_of(kind, key)?, kind.subject())
    }
}
