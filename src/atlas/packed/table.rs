//! Typed arrays in the caller's scratch words. An index past the end reads as the default value
//! and writes nothing, so no access can panic.

use crate::atlas::stretch::Shape;
use crate::mesh::sort::sort_by_key;
pub(super) use crate::simd::Record;
use crate::simd::take_records;

/// An index that names nothing.
pub(super) const NONE: u32 = u32::MAX;

/// Declares a struct that a [`Table`] can hold.
macro_rules! record {
    ($(#[$doc:meta])* $vis:vis struct $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        #[repr(C)]
        $vis struct $name {
            $($(#[$field_doc])* $vis $field: $type,)+
        }
        $crate::simd::record!($name { $($field),+ });
    };
}
pub(super) use record;

crate::simd::record!(Shape { base, apex });

/// An `i64` with the alignment of a word.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Wide {
    low: u32,
    high: i32,
}
crate::simd::record!(Wide { low, high });

impl Wide {
    #[inline(always)]
    pub fn new(value: i64) -> Self {
        Self { low: value as u32, high: (value >> 32) as i32 }
    }

    #[inline(always)]
    pub fn get(self) -> i64 {
        i64::from(self.high) << 32 | i64::from(self.low)
    }

    #[inline(always)]
    pub fn plus(self, more: i64) -> Self {
        Self::new(self.get() + more)
    }
}

pub(super) struct Table<'a, T>(&'a mut [T]);

impl<'a, T: Record + Copy + Default> Table<'a, T> {
    /// `len` records from the front of `scratch`, holding whatever was there.
    pub fn take(scratch: &mut &'a mut [u32], len: u32) -> Self {
        let records = take_records(scratch, len as usize);
        debug_assert!(records.is_some(), "the scratch was sized too small");
        Self(records.unwrap_or_default())
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> T {
        match self.0.get(index as usize) {
            Some(value) => *value,
            None => T::default(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: u32, value: T) {
        self.update(index, |slot| *slot = value);
    }

    #[inline(always)]
    pub fn update(&mut self, index: u32, change: impl FnOnce(&mut T)) {
        if let Some(value) = self.0.get_mut(index as usize) {
            change(value);
        }
    }
}

impl<'a> Table<'a, u32> {
    /// `len` words from the front of `scratch`, each set to `value`.
    pub fn filled(scratch: &mut &'a mut [u32], len: u32, value: u32) -> Self {
        let mut table = Self::take(scratch, len);
        table.fill(value);
        table
    }

    pub fn fill(&mut self, value: u32) {
        self.0.fill(value);
    }
}

record! {
    /// An index, and the key by which it is sorted.
    pub(super) struct Ranked {
        key: u32,
        index: u32,
    }
}

impl Table<'_, Ranked> {
    /// Sorts the first `len` by rising key, and then by index.
    pub fn sort(&mut self, len: u32) {
        let entries = self.0.get_mut(..len as usize).unwrap_or_default();
        sort_by_key(entries, |entry| u64::from(entry.key) << 32 | u64::from(entry.index));
    }
}
