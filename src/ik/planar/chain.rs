//! The chain that CCD works on, copied to scratch so that the pose changes only at the end.

use super::turning::QuarterTurn;
use crate::error::{ErrorKind, Result};
use crate::math::{Angle, Fx};
use crate::skeleton::limits::nearest_angle;
use crate::skeleton::{Fine, Frame2, NO_PARENT, Skeleton2};

pub(super) const LINK_WORDS: usize = 10;

/// One bone of the chain.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub bone: u16,
    /// The rotation and the pose angle together.
    pub turn: Angle,
    /// `turn` in the best pose so far.
    pub best: Angle,
    /// The bone's origin in the world.
    pub pivot: Fine,
    pub quarter: QuarterTurn,
}

impl Link {
    fn load(words: &[u32; LINK_WORDS]) -> Self {
        let [bone, turn, best, x_low, x_high, y_low, y_high, a, b, c] = words.map(u32::cast_signed);
        let wide = |low: i32, high: i32| i64::from(high) << 32 | i64::from(low as u32);
        Self {
            bone: bone as u16,
            turn: Angle(turn),
            best: Angle(best),
            pivot: Fine { x: wide(x_low, x_high), y: wide(y_low, y_high) },
            quarter: QuarterTurn([a, b, c]),
        }
    }

    fn store(self) -> [u32; LINK_WORDS] {
        let Self { bone, turn, best, pivot: Fine { x, y }, quarter: QuarterTurn([a, b, c]) } = self;
        let [x_low, x_high, y_low, y_high] = [x, x >> 32, y, y >> 32].map(|half| half as i32);
        [bone.into(), turn.0, best.0, x_low, x_high, y_low, y_high, a, b, c].map(i32::cast_unsigned)
    }
}

/// A bone's least and greatest angle, if it has limits.
#[derive(Clone, Copy)]
pub(super) struct Limits(pub Option<(Angle, Angle)>);

impl Limits {
    pub fn of(skeleton: &Skeleton2<'_>, bone: u16) -> Self {
        Self(skeleton.rig().bones().get(usize::from(bone)).and_then(|bone| bone.limits()))
    }

    /// The legal angle whose direction is nearest `turn`'s.
    pub fn nearest(self, turn: Angle) -> Angle {
        match self.0 {
            Some((min, max)) if turn < min || turn > max => {
                Angle(nearest_angle(turn.0, min.0, max.0))
            }
            Some(_) => turn,
            None => turn.wrapped(),
        }
    }

    /// The angle a fraction `mix` of the way between two legal ones: within the limits, or else by the
    /// shorter way.
    pub fn blend(self, from: Angle, to: Angle, mix: Fx) -> Angle {
        if self.0.is_some() { from.lerp(to, mix) } else { from + from.shortest_to(to) * mix }
    }
}

/// The links from the tip bone upwards, and where they put the tip.
pub(super) struct Chain<'a, 'b> {
    pub skeleton: &'a Skeleton2<'b>,
    links: &'a mut [[u32; LINK_WORDS]],
    /// The frame above the topmost link.
    base: Frame2,
    /// The topmost link's pivot, which never moves.
    pub root: Fine,
    pub tip: Fine,
}

impl<'a, 'b> Chain<'a, 'b> {
    /// The chain of `links.len()` bones from `tip` upwards, brought within its limits.
    pub fn new(
        skeleton: &'a Skeleton2<'b>,
        tip: u16,
        links: &'a mut [[u32; LINK_WORDS]],
    ) -> Result<Self> {
        let mut path = skeleton.rig().path_to_root(tip);
        for (words, bone) in links.iter_mut().zip(&mut path) {
            let turn = Limits::of(skeleton, bone).nearest(skeleton.bone(bone)?.turn());
            *words = Link { bone, turn, best: turn, ..Link::default() }.store();
        }
        let base = skeleton.frame(path.next().unwrap_or(NO_PARENT))?;
        let mut chain = Self { skeleton, links, base, root: base.origin, tip: base.origin };
        chain.place()?;
        chain.root = chain.links().last().map_or(chain.root, |top| top.pivot);
        Ok(chain)
    }

    /// The links, from the tip bone upwards.
    pub fn links(&self) -> impl DoubleEndedIterator<Item = Link> + ExactSizeIterator {
        Self::stored(self.links)
    }

    /// The links that a chain left in its scratch.
    pub fn stored(
        links: &[[u32; LINK_WORDS]],
    ) -> impl DoubleEndedIterator<Item = Link> + ExactSizeIterator {
        links.iter().map(Link::load)
    }

    /// Changes each link, from the tip bone upwards. Pivots are stale until [`Self::place`].
    pub fn update(&mut self, change: &mut dyn FnMut(&mut Link, Limits)) {
        for words in &mut *self.links {
            let mut link = Link::load(words);
            let limits = Limits::of(self.skeleton, link.bone);
            change(&mut link, limits);
            *words = link.store();
        }
    }

    /// Rotates every segment to the world direction `goal`. Every link must sweep a circle.
    pub fn point_along(&mut self, goal: Angle) {
        // A link rotates by what its own segment needs, less what the link above hands down.
        let mut handed_down = Angle::ZERO;
        for index in (0..self.links.len()).rev() {
            let Some((below, [words, ..])) = self.links.split_at_mut_checked(index) else { break };
            let mut link = Link::load(words);
            let segment = below.last().map_or(self.tip, |next| Link::load(next).pivot) - link.pivot;
            if segment != Fine::default() {
                let needed = segment.angle().shortest_to(goal);
                link.turn += link.quarter.local(needed - handed_down).unwrap_or_default();
                (*words, handed_down) = (link.store(), needed);
            }
        }
    }

    /// Forward kinematics: finds every pivot and the tip from the angles.
    pub fn place(&mut self) -> Result<()> {
        let (mut frame, inheritance) = (self.base, self.skeleton.rig().inheritance());
        for (index, words) in self.links.iter_mut().enumerate().rev() {
            let mut link = Link::load(words);
            let (pose, out_of_range) =
                (self.skeleton.bone(link.bone)?, Skeleton2::out_of_range(link.bone));
            link.quarter = QuarterTurn::within(&frame, inheritance)
                .ok_or(ErrorKind::Singular.at(&c"bone", link.bone.into()))?;
            frame.descend(&pose.local.with_rotation(link.turn), inheritance).ok_or(out_of_range)?;
            link.pivot = frame.origin;
            *words = link.store();
            if index == 0 {
                self.tip = frame.point(pose.tip()).ok_or(out_of_range)?;
            }
        }
        Ok(())
    }

    /// The sum of the segments' lengths in the world, saturated.
    pub fn reach(&self) -> i64 {
        let mut end = self.tip;
        let lengths = self
            .links()
            .map(|link| (core::mem::replace(&mut end, link.pivot) - link.pivot).length());
        lengths.fold(0, i64::saturating_add)
    }
}
