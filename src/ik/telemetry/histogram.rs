//! A histogram whose buckets double in width, so that any clock fits with no setting up.

use crate::math::kernel::leading_zeros;

/// A histogram of 32-bit samples. All zeros is an empty one. Counts and the sum saturate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Histogram {
    /// The sum of the samples.
    pub sum: u64,
    /// The number of samples.
    pub count: u32,
    /// The least sample, or 0 when there is none.
    pub min: u32,
    /// The greatest sample, or 0 when there is none.
    pub max: u32,
    /// Must be 0.
    pub(crate) reserved: u32,
    /// The samples in each bucket. Bucket 0 holds 0, bucket 1 holds 1, and each later bucket i
    /// holds what is above the one before and at most 2^(i - 1).
    pub buckets: [u32; 34],
}

impl Histogram {
    /// A histogram with no samples.
    pub const fn new() -> Self {
        Self { sum: 0, count: 0, min: 0, max: 0, reserved: 0, buckets: [0; 34] }
    }

    /// The greatest sample that a bucket holds.
    pub const fn upper_bound(bucket: usize) -> u32 {
        match bucket {
            0 => 0,
            1..=32 => 1 << (bucket - 1),
            _ => u32::MAX,
        }
    }

    /// Adds a sample.
    pub fn record(&mut self, sample: u32) {
        let bucket = if sample < 2 { sample } else { 33 - leading_zeros(sample - 1) };
        if let Some(count) = self.buckets.get_mut(bucket as usize) {
            *count = count.saturating_add(1);
        }
        self.add_totals(1, sample.into(), sample, sample);
    }

    /// Adds all the samples of another histogram.
    pub fn merge(&mut self, other: &Self) {
        for (count, more) in self.buckets.iter_mut().zip(&other.buckets) {
            *count = count.saturating_add(*more);
        }
        if other.count > 0 {
            self.add_totals(other.count, other.sum, other.min, other.max);
        }
    }

    fn add_totals(&mut self, count: u32, sum: u64, min: u32, max: u32) {
        self.min = if self.count == 0 { min } else { self.min.min(min) };
        self.max = self.max.max(max);
        self.count = self.count.saturating_add(count);
        self.sum = self.sum.saturating_add(sum);
    }
}

impl Default for Histogram {
    fn default() -> Self {
        Self::new()
    }
}
