//! What a solver keeps for one degree of freedom.

use crate::math::Angle;
use crate::math::work::V3;
use crate::simd::record;
use crate::skeleton::JointValue;
use crate::skeleton::limits::between;

/// Past this the linear model is no guide, and a chain tends to curl up against its limits.
const LARGEST_STEP: Angle = Angle::degrees(50);

/// A motion or an error of an end effector: along x, y and z, and then about them, as a length on
/// a lever.
pub(crate) type Twist = [i32; 6];

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Column {
    /// The [pivot and the axis](Self::placement) that forward kinematics found. A chain, which has
    /// one end effector, replaces them in place by its column of the Jacobian.
    pub twist: Twist,
    /// The least and the greatest step that keep within the limits. Steps are Q8.24 turns.
    pub least_step: i32,
    pub most_step: i32,
    pub step: i32,
    /// The value in earlier poses, by [`Kept`].
    kept: [i32; 3],
}

record!(Column { twist, least_step, most_step, step, kept });

/// An earlier pose.
#[derive(Clone, Copy)]
pub(crate) enum Kept {
    /// When the call began.
    Start,
    /// Before the last step.
    Previous,
    /// The best so far.
    Best,
}

impl Column {
    /// The pivot and the axis.
    #[inline]
    pub fn placement(&self) -> (V3, V3) {
        let [x, y, z, about_x, about_y, about_z] = self.twist;
        (V3::new(x, y, z), V3::new(about_x, about_y, about_z))
    }

    #[inline]
    pub fn set_twist(&mut self, linear: V3, angular: V3) {
        self.twist = [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z];
    }

    inline_except_on_m0!(
        /// Notes how far the value can move each way.
        pub fn set_bounds(&mut self, least: i32, most: i32) {
            self.least_step = between(least, -Angle::HALF_TURN.0, 0);
            self.most_step = between(most, 0, Angle::HALF_TURN.0);
        }
    );

    /// The least and the greatest step that may be planned.
    #[inline(always)]
    pub fn step_range(&self) -> (i32, i32) {
        (self.least_step.max(-LARGEST_STEP.0), self.most_step.min(LARGEST_STEP.0))
    }

    /// Leaves no choice but the present step.
    #[inline(always)]
    pub fn hold_step(&mut self) {
        (self.least_step, self.most_step) = (self.step, self.step);
    }

    #[inline(always)]
    pub fn kept(&self, pose: Kept) -> i32 {
        self.kept[pose as usize]
    }
}

/// Of a hinge's angles from `min` to `max` that give the pose of `angle`, the one nearest to where
/// the call began.
#[inline(always)]
pub(crate) fn nearest_to_start(angle: i32, column: &Column, min: i32, max: i32) -> i32 {
    let start = column.kept(Kept::Start);
    let nearest = start.wrapping_add(Angle(start).shortest_to(Angle(angle)).0);
    if (min..=max).contains(&nearest) { nearest } else { angle }
}

#[inline(always)]
pub(crate) fn save(columns: &mut [Column], values: &[JointValue], pose: Kept) {
    columns.iter_mut().zip(values).for_each(|(column, value)| column.kept[pose as usize] = value.0);
}

#[inline(always)]
pub(crate) fn restore(values: &mut [JointValue], columns: &[Column], pose: Kept) {
    values.iter_mut().zip(columns).for_each(|(value, column)| value.0 = column.kept(pose));
}
