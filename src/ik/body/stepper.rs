//! Single steps of an island, and how it stands with its goals.

use core::ops::Range;

use super::active_set::plan_exactly;
use super::goal::GoalKind;
use super::island::Island;
use super::jacobian::column;
use super::model::Model;
use super::scratch::{Degree, GOAL_ROWS, IslandScratch, Matrices, Node, Task};
use super::tree::{Request, goal_of};
use crate::ik::dls::{self, Damping, Kept, LEAST_ANGLE_TOLERANCE, dot, is_inside, rescale, root};
use crate::math::kernel::{ONE, mul, mul_unit};
use crate::math::work::V3;

/// The Newton steps that may be spent on taking back what one step disturbed.
const MOST_CORRECTIONS: u32 = 4;

/// How the tasks of one priority stand.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// The length of their weighted errors, which the solver lowers.
    pub size: i32,
    /// All are safely within the tolerances.
    pub is_within: bool,
    /// All are also as near as the numbers allow.
    pub is_exact: bool,
}

impl Standing {
    /// That of no tasks.
    pub const MET: Self = Self { size: 0, is_within: true, is_exact: true };
}

/// What a step is for. Tasks before those that it names are held as they are.
#[derive(Clone)]
pub(super) struct Purpose {
    pub tasks: Range<usize>,
    /// The size of their error, and how often to double the λ² that follows from it.
    pub size: i32,
    pub doublings: i32,
    /// Whether each degree's pull is followed, as far as the held tasks allow.
    pub pulls: bool,
    /// Whether to leave alone every value that moves a held task that has missed its goal.
    pub spares_misses: bool,
    /// Whether to find the best step within the limits, and not a quick one.
    pub is_careful: bool,
    /// Whether to use the last plan's Jacobian and factor again, as the chord method does.
    pub reuses_model: bool,
}

impl Purpose {
    /// Only to bring the first `held` tasks back to where they are held.
    pub fn holding(held: usize) -> Self {
        Self {
            tasks: held..held,
            size: 0,
            doublings: 0,
            pulls: false,
            spares_misses: false,
            is_careful: true,
            reuses_model: false,
        }
    }
}

pub(super) struct Stepper<'a, 'b> {
    pub island: Island<'a>,
    pub matrices: &'a mut Matrices<'b>,
    pub iterations: u32,
    /// Whether the last plan held any column at a bound.
    pub has_pinned: bool,
    /// The shift from its solution to the error that it promises to leave.
    left_bits: i32,
}

impl<'a, 'b> Stepper<'a, 'b> {
    /// For the island that has this label.
    #[inline(never)]
    pub fn new(
        request: &'a Request<'a>,
        label: u32,
        nodes: &'a mut [Node],
        joint_of_value: &'a [u32],
        scratch: &'a mut IslandScratch<'b>,
    ) -> Option<Self> {
        let island = Island::gather(request, label, nodes, joint_of_value, &mut scratch.lists)?;
        Some(Self {
            island,
            matrices: &mut scratch.matrices,
            iterations: 0,
            has_pinned: false,
            left_bits: 0,
        })
    }

    /// The tasks of the higher priority, 0, or of the lower, 1.
    pub fn level(&self, level: usize) -> Range<usize> {
        let [high, all] = self.island.level_ends;
        if level == 0 { 0..high } else { high..all }
    }

    #[inline(never)]
    pub fn standing(&self, tasks: Range<usize>) -> Standing {
        let tasks = self.island.tasks.get(tasks).unwrap_or_default();
        // The heaviest task has a weight of 1.
        if let [only] = tasks {
            let is_within = self.is_within(only, 1);
            return Standing {
                size: only.size,
                is_within,
                is_exact: is_within && only.size <= only.resolution,
            };
        }
        let (mut square, mut is_within, mut is_exact) = (0, true, true);
        for task in tasks {
            let size =
                if task.weight == ONE { task.size } else { mul_unit(task.size, task.weight) };
            square += mul(size, size) as u64;
            is_within &= self.is_within(task, 1);
            is_exact &= task.size <= task.resolution;
        }
        Standing { size: root(square), is_within, is_exact: is_exact && is_within }
    }

    /// Whether a task is [inside](is_inside) its tolerance.
    pub fn is_within(&self, task: &Task, margin: i32) -> bool {
        let Island { request, space, .. } = &self.island;
        if goal_of(request, task).kind() == GoalKind::Position {
            is_inside(space.scaling.length_out(task.size), space.tolerance.0, margin)
        } else {
            is_inside(
                task.angle,
                request.options.angle_tolerance.max(LEAST_ANGLE_TOLERANCE).0,
                margin,
            )
        }
    }

    /// Holds the first `count` tasks from now on: on their goals, or else where they are.
    pub fn hold(&mut self, count: usize) {
        for task in self.island.tasks.iter_mut().take(count) {
            task.held_error = if task.size <= task.resolution { V3::ZERO } else { task.error };
        }
    }

    /// Writes each column's step.
    #[inline(always)]
    pub fn plan(&mut self, purpose: &Purpose) {
        if !purpose.reuses_model {
            self.island.linearize(purpose.tasks.end, purpose.tasks.start, self.matrices.jacobian);
        }
        self.solve_model(purpose);
    }

    /// The error that the last plan would leave these tasks if the island were linear.
    pub fn error_left(&self, tasks: &Range<usize>) -> i32 {
        let rows = self
            .matrices
            .solution
            .get(GOAL_ROWS * tasks.start..GOAL_ROWS * tasks.end)
            .unwrap_or_default();
        rescale(root(dot(rows, rows, rows.len()) as u64), self.left_bits)
    }

    #[inline(never)]
    fn solve_model(&mut self, purpose: &Purpose) {
        let Range { start: held, end } = purpose.tasks;
        if purpose.spares_misses {
            self.spare_misses(held);
        }
        let rows = self.matrices.error.as_chunks_mut().0.iter_mut().take(end);
        for (index, (task, rows)) in self.island.tasks.iter().zip(rows).enumerate() {
            *rows = match task.weight {
                _ if index < held => task.error - task.held_error,
                ONE => task.error,
                weight => task.error.scaled(weight),
            }
            .to_array();
        }
        let Island { space, degrees, columns, .. } = &mut self.island;
        let damping =
            |size, doublings| Damping::for_error(size, space.span, space.headroom, doublings);
        let least = if held == 0 && purpose.doublings >= 0 { Damping(0) } else { damping(0, 0) };
        let free = (GOAL_ROWS * end, damping(purpose.size, purpose.doublings).max(least));
        let held = (GOAL_ROWS * held, least);
        let model = Model::new(self.matrices, degrees, space.headroom, held, free);
        let Some(mut model) = model else { return };
        model.is_factored = purpose.reuses_model;
        if purpose.pulls {
            model.add_pulls();
        }
        if purpose.is_careful {
            plan_exactly(&mut model, columns);
        } else {
            dls::plan(&mut model, columns);
        }
        (self.has_pinned, self.left_bits) = (model.has_pinned, model.left_bits());
        degrees
            .iter_mut()
            .for_each(|degree| (degree.pull, degree.flags) = (0, degree.flags & !Degree::PINNED));
    }

    #[cold]
    fn spare_misses(&mut self, held: usize) {
        for index in 0..self.island.columns.len() {
            let is_missed = |(_, task): &(usize, &Task)| task.held_error != V3::ZERO;
            let mut misses = self.island.tasks.iter().take(held).enumerate().filter(is_missed);
            if misses.any(|(task, _)| self.moves(index, task))
                && let Some(column) = self.island.columns.get_mut(index)
            {
                column.set_bounds(0, 0);
            }
        }
    }

    /// A task's three entries in one column of the Jacobian.
    pub fn rates(&self, index: usize, task: usize) -> V3 {
        let width = self.island.values.len();
        let mut rates = column(self.matrices.jacobian, width, GOAL_ROWS * task * width + index);
        let mut next = || rates.next().unwrap_or(0);
        V3::new(next(), next(), next())
    }

    /// Whether a value has more effect on a task than rounding does.
    pub fn moves(&self, index: usize, task: usize) -> bool {
        const NOISE_BITS: u32 = 14;
        self.rates(index, task).extent() > (self.island.space.span >> NOISE_BITS) as u32
    }

    /// Takes the planned step, which is one iteration.
    pub fn take_step(&mut self) {
        self.iterations += 1;
        self.island.advance();
        self.island.measure();
    }

    /// Brings the first `held` tasks back to within 2^−`finer_bits` of their resolution, if it can
    /// before iteration `until`, and returns whether they are within the whole of it.
    #[inline(never)]
    pub fn correct(&mut self, held: usize, finer_bits: u32, until: u32) -> bool {
        for _ in 0..MOST_CORRECTIONS {
            if self.holds(held, finer_bits) || self.iterations >= until {
                break;
            }
            self.plan(&Purpose::holding(held));
            self.take_step();
        }
        self.holds(held, 0)
    }

    fn holds(&self, held: usize, finer_bits: u32) -> bool {
        self.island.tasks.iter().take(held).all(|task| {
            let most = task.resolution >> finer_bits;
            (task.error - task.held_error).length_squared() <= mul(most, most) as u64
        })
    }

    #[inline(never)]
    pub fn save(&mut self, pose: Kept) {
        dls::save(self.island.columns, self.island.values, pose);
    }

    /// Goes back to an earlier pose, and measures it.
    #[inline(never)]
    pub fn restore(&mut self, pose: Kept) {
        let Island { values, columns, .. } = &mut self.island;
        if values.iter().zip(columns.iter()).any(|(value, column)| value.0 != column.kept(pose)) {
            dls::restore(values, columns, pose);
            self.island.measure();
        }
    }
}
