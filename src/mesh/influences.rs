//! Joints and weights for each vertex, in sets of four as glTF and GPUs hold them.

use core::cmp::Reverse;

use crate::error::{ErrorKind, Result, ensure};
use crate::{Stream, StreamMut};

/// The sum of a vertex's weights.
pub const FULL_WEIGHT: u16 = u16::MAX;

/// The most influences that a vertex can be skinned with.
pub const MAX_INFLUENCES: usize = 8;

/// One joint's pull on a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Influence {
    /// The joint's index.
    pub joint: u16,
    /// Its weight, out of 65535.
    pub weight: u16,
}

/// The influences of every vertex: one set of four, or two. An unused slot has weight 0.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Influences<'a> {
    /// The second set is empty when there is none.
    pub(crate) joints: [Stream<'a, [u16; 4]>; 2],
    pub(crate) weights: [Stream<'a, [u16; 4]>; 2],
}

/// Room for the influences of every vertex: one set of four, or two.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct InfluencesMut<'a> {
    joints: [StreamMut<'a, [u16; 4]>; 2],
    weights: [StreamMut<'a, [u16; 4]>; 2],
}

macro_rules! influence_sets {
    ($name:ident, $stream:ident) => {
        impl<'a> $name<'a> {
            /// Up to four influences for each vertex.
            ///
            /// # Errors
            /// `LengthMismatch`.
            pub fn new(
                joints: impl Into<$stream<'a, [u16; 4]>>,
                weights: impl Into<$stream<'a, [u16; 4]>>,
            ) -> Result<Self> {
                let (joints, weights) = (joints.into(), weights.into());
                ensure(joints.len() == weights.len(), ErrorKind::LengthMismatch.of(&c"weights"))?;
                Ok(Self {
                    joints: [joints, $stream::default()],
                    weights: [weights, $stream::default()],
                })
            }

            /// The same with four more for each vertex.
            ///
            /// # Errors
            /// `LengthMismatch`.
            pub fn with_second_set(
                mut self,
                joints: impl Into<$stream<'a, [u16; 4]>>,
                weights: impl Into<$stream<'a, [u16; 4]>>,
            ) -> Result<Self> {
                (self.joints[1], self.weights[1]) = (joints.into(), weights.into());
                let equal =
                    self.joints[1].len() == self.len() && self.weights[1].len() == self.len();
                ensure(equal, ErrorKind::LengthMismatch.of(&c"second set")).map(|()| self)
            }

            /// The number of vertices.
            pub const fn len(&self) -> usize {
                self.joints[0].len()
            }

            /// Whether there is no vertex.
            pub const fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// The slots for each vertex: 4 or 8.
            pub const fn slots(&self) -> usize {
                if self.joints[1].is_empty() { 4 } else { MAX_INFLUENCES }
            }
        }
    };
}

influence_sets!(Influences, Stream);
influence_sets!(InfluencesMut, StreamMut);

impl<'a> Influences<'a> {
    /// The influences of a vertex that have weight, in stored order.
    #[inline]
    pub fn of(&self, vertex: usize) -> impl Iterator<Item = Influence> + Clone + use<> {
        let read =
            |sets: &[Stream<'a, [u16; 4]>; 2]| sets.map(|set| set.get(vertex).unwrap_or_default());
        let (joints, weights) = (read(&self.joints), read(&self.weights));
        (0..MAX_INFLUENCES)
            .map(move |slot| (slot / 4 % 2, slot % 4))
            .map(move |(set, slot)| Influence {
                joint: joints[set][slot],
                weight: weights[set][slot],
            })
            .filter(|influence| influence.weight > 0)
    }

    /// The influence with the most weight on a vertex; of equals, the lowest joint's.
    pub fn strongest(&self, vertex: usize) -> Option<Influence> {
        self.of(vertex).max_by_key(|influence| (influence.weight, Reverse(influence.joint)))
    }

    /// Checks that every vertex's weights sum to 65535, on joints below `joint_count`.
    ///
    /// # Errors
    /// `IndexOutOfRange` or `WeightSum`, with the vertex's index.
    pub fn check(&self, joint_count: usize) -> Result<()> {
        (0..self.len()).try_for_each(|vertex| {
            let known = self.of(vertex).all(|influence| usize::from(influence.joint) < joint_count);
            ensure(known, ErrorKind::IndexOutOfRange.at(&c"joint of vertex", vertex))?;
            let sum: u32 = self.of(vertex).map(|influence| u32::from(influence.weight)).sum();
            ensure(sum == FULL_WEIGHT.into(), ErrorKind::WeightSum.at(&c"vertex", vertex))
        })
    }
}

impl InfluencesMut<'_> {
    /// The same influences, to read.
    pub fn as_influences(&self) -> Influences<'_> {
        Influences {
            joints: self.joints.each_ref().map(StreamMut::as_stream),
            weights: self.weights.each_ref().map(StreamMut::as_stream),
        }
    }

    /// Stores as many of `influences` as a vertex has slots for, and zeroes its other slots.
    pub fn set(&mut self, vertex: usize, influences: &[Influence]) {
        let mut rest = influences.iter().copied();
        for (joints, weights) in self.joints.iter_mut().zip(&mut self.weights) {
            let set: [Influence; 4] = core::array::from_fn(|_| rest.next().unwrap_or_default());
            joints.set(vertex, set.map(|influence| influence.joint));
            weights.set(vertex, set.map(|influence| influence.weight));
        }
    }
}
