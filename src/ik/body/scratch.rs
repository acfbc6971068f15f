//! What the solver keeps for each joint, value and goal, in the caller's scratch.

use crate::ik::dls::{Column, Frame, Pivot};
use crate::math::work::V3;
use crate::simd::{Record, record, take_records};
use crate::skeleton::JointValue;

/// The rows of the Jacobian that each goal has.
pub(super) const GOAL_ROWS: usize = 3;

/// The island of a joint that nothing moves.
pub(super) const NO_ISLAND: u32 = u32::MAX;

/// One joint. Only `flags` and `first_value` are kept for one that no goal depends on.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// At its island's scale; in model space for a joint that nothing moves. The axes carry any
    /// mirror and uneven scale, and are no longer than 1.
    pub frame: Frame,
    /// Where it is when the call begins: in model space if it is anchored, and otherwise in
    /// its parent's, at its island's scale once that is gathered.
    pub position: V3,
    /// What comes before its own motion.
    pub rotation: [i32; 4],
    /// The even part of the scale of its own space and of its parent's, in Q8.24.
    pub scale: i32,
    pub parent_scale: i32,
    /// A bound on the length of the links from the nearest anchored joint, in bits of `Fx`.
    pub reach: u32,
    pub island: u32,
    pub first_value: u32,
    /// The index of its first value among those of its island.
    pub first_column: u32,
    pub flags: u32,
}

record!(Node {
    frame,
    position,
    rotation,
    scale,
    parent_scale,
    reach,
    island,
    first_value,
    first_column,
    flags
});

impl Node {
    /// A goal depends on it.
    pub const NEEDED: u32 = 1;
    pub const LOCKED: u32 = 1 << 1;
    pub const COUPLED: u32 = 1 << 2;
    /// It is the start of a pole's limb, and so must be at an island's scale.
    pub const STARTS_LIMB: u32 = 1 << 3;
    /// Nothing above it rotates, so its place in model space is known from the start.
    pub const ANCHORED: u32 = 1 << 4;
    /// Neither it nor anything above it moves.
    pub const STATIONARY: u32 = 1 << 5;
    /// Its parent's space is left-handed, and so is its own.
    pub const IN_MIRROR: u32 = 1 << 6;
    pub const MIRRORED: u32 = 1 << 7;
    /// Its own scale is uneven or negative.
    pub const DISTORTS: u32 = 1 << 8;
    /// So is its own scale, or one above it.
    pub const DISTORTED: u32 = 1 << 9;
    pub const ROTATED: u32 = 1 << 10;
    pub const HAS_GOAL: u32 = 1 << 11;
    /// It is anchored, and slides or is carried by a slide, but does not rotate.
    pub const GLIDES: u32 = 1 << 12;
    /// It is anchored below a joint that glides.
    pub const CARRIED: u32 = 1 << 13;

    /// Whether only its motion matters, and not its place. Leaving that out lets a gantry or a
    /// mobile base go far from its origin at no cost in precision.
    pub fn is_placeless(&self) -> bool {
        self.flags & (Self::GLIDES | Self::HAS_GOAL) == Self::GLIDES
    }

    /// Whether it has any of these flags.
    #[inline(always)]
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

/// One degree of freedom of an island.
#[derive(Clone, Copy)]
pub(super) struct Degree {
    /// The index of its value in the articulation.
    pub value: u32,
    /// The limits of a hinge or a length in this call.
    pub min: i32,
    pub max: i32,
    /// A step changes its value by 2^this times as many bits.
    pub step_bits: i32,
    /// For a length, how far a step of one radian moves it, at the island's scale.
    pub rate: i32,
    /// The step towards the posture, before the goals have their say.
    pub pull: i32,
    /// What the goals left of the last one.
    pub last_pull: i32,
    pub flags: u32,
}

record!(Degree { value, min, max, step_bits, rate, pull, last_pull, flags });

impl Degree {
    pub const LENGTH: u32 = 1;
    /// It has a range of its own, unlike the three values of a rotation.
    pub const RANGED: u32 = 1 << 1;
    pub const LOCKED: u32 = 1 << 2;
    pub const FOLLOWER: u32 = 1 << 3;
    /// Whole turns of it change nothing.
    pub const PERIODIC: u32 = 1 << 4;
    pub const UNLIMITED: u32 = 1 << 5;
    pub const FLOATING: u32 = 1 << 6;
    /// The step that is being planned holds it at a bound.
    pub const PINNED: u32 = 1 << 7;

    /// Whether it has any of these flags.
    #[inline(always)]
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

/// One goal of an island. Errors are lengths at the island's scale: an angle counts as an arc.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub goal: u32,
    /// The root of its weight, over that of the heaviest goal of its priority, in Q2.30.
    pub weight: i32,
    pub error: V3,
    /// The error's length, and for any goal but a position its angle.
    pub size: i32,
    pub angle: i32,
    /// The error that it keeps while goals of lower priority move.
    pub held_error: V3,
    /// An error that is too small to act on.
    pub resolution: i32,
}

record!(Task { goal, weight, error, size, angle, held_error, resolution });

/// The arrays of the linear model, which has a row of `jacobian` and of `factor` for each row.
pub(super) struct Matrices<'a> {
    pub jacobian: &'a mut [i32],
    /// One row of it, without the pinned columns.
    pub free_row: &'a mut [i32],
    pub factor: &'a mut [i32],
    pub pivots: &'a mut [Pivot],
    pub error: &'a mut [i32],
    pub solution: &'a mut [i32],
}

pub(super) struct Lists<'a> {
    pub joints: &'a mut [u32],
    pub degrees: &'a mut [Degree],
    pub columns: &'a mut [Column],
    pub values: &'a mut [JointValue],
    pub tasks: &'a mut [Task],
}

/// Room for one island at a time.
pub(super) struct IslandScratch<'a> {
    pub lists: Lists<'a>,
    pub matrices: Matrices<'a>,
}

pub(super) struct Scratch<'a> {
    pub nodes: &'a mut [Node],
    /// Only couplings need it, and without them it is not filled in.
    pub joint_of_value: &'a mut [u32],
    /// The values as they came, and as they are being solved.
    pub incoming: &'a mut [JointValue],
    pub values: &'a mut [JointValue],
    pub island: IslandScratch<'a>,
}

/// The words of scratch that [`solve_body`](super::solve_body) and
/// [`solve_body_pose`](super::solve_body_pose) need; saturated.
pub const fn body_scratch_len(joint_count: usize, value_count: usize, goal_count: usize) -> usize {
    let rows = goal_count.saturating_mul(GOAL_ROWS);
    let for_each_row = value_count.saturating_add(rows).saturating_add(Pivot::WORDS + 2);
    joint_count
        .saturating_mul(Node::WORDS + 1)
        .saturating_add(value_count.saturating_mul(Degree::WORDS + Column::WORDS + 5))
        .saturating_add(goal_count.saturating_mul(Task::WORDS))
        .saturating_add(rows.saturating_mul(for_each_row))
}

impl<'a> Scratch<'a> {
    /// For counts within their limits.
    #[inline(always)]
    pub fn new(
        mut words: &'a mut [u32],
        joints: usize,
        values: usize,
        goals: usize,
    ) -> Option<Self> {
        let (words, rows) = (&mut words, goals * GOAL_ROWS);
        Some(Self {
            nodes: take_records(words, joints)?,
            joint_of_value: take_records(words, values)?,
            incoming: take_records(words, values)?,
            values: take_records(words, values)?,
            island: IslandScratch {
                lists: Lists {
                    joints: take_records(words, joints)?,
                    degrees: take_records(words, values)?,
                    columns: take_records(words, values)?,
                    values: take_records(words, values)?,
                    tasks: take_records(words, goals)?,
                },
                matrices: Matrices {
                    jacobian: take_records(words, rows * values)?,
                    free_row: take_records(words, values)?,
                    factor: take_records(words, rows * rows)?,
                    pivots: take_records(words, rows)?,
                    error: take_records(words, rows)?,
                    solution: take_records(words, rows)?,
                },
            },
        })
    }
}
