//! What whole jobs may take of a Cortex-M0.

use anyhow::{Result, ensure};

use super::count::Count;
use super::flash::Linker;
use super::table::Table;

struct Job {
    name: &'static str,
    /// The C functions that it links, without `sinew_`.
    exports: &'static str,
    flash: u64,
}

const JOBS: &[Job] = &[
    Job {
        name: "a chain of hinges to a position, and servos",
        exports: "hinge_chain_solve servo_start servo_set_goals servo_update",
        flash: 12 << 10,
    },
    Job {
        name: "a show player and servos",
        exports: "joints_start show_player_play show_player_update_lean",
        flash: 12 << 10,
    },
    Job {
        name: "two-bone, look-at, that chain and servos",
        exports: "two_bone3_solve_lean look_at_solve_angles hinge_chain_solve \
            servo_start servo_set_goals servo_update",
        flash: 20 << 10,
    },
    Job {
        name: "the talking mouth: 2D skeleton, ring, ribbon, skinning and rasteriser",
        exports: "rig2_rest_pose skeleton2_forward_kinematics ring_build ribbon_build skin2 draw_triangles2 \
            affine2_inverse affine2_mul angle_sin fx_mul_unit image_fill",
        flash: 24 << 10,
    },
];

/// The full solvers, alone or with servos, keep to a job's stack too.
const SHALLOW: [&str; 5] = [
    "sinew_two_bone3_solve",
    "sinew_look_at_solve",
    "sinew_chain_solve",
    "sinew_servo_set_goals",
    "sinew_servo_update",
];

const JOB_STACK: u64 = 1 << 10;
const OTHER_STACK: u64 = 2 << 10;

/// The most instructions that a frame of these workloads may take on average.
const FRAMES: [(&str, u64); 3] = [
    ("show to pulses, 16 channels", 60_000),
    ("servo7 from target to pulses", 50_000),
    ("quadruped, four feet under a swaying body", 120_000),
];

pub struct Budgets {
    pub table: Table,
    overruns: Vec<String>,
}

pub fn measure(on_m0: &[Count], linker: &Linker) -> Result<Budgets> {
    let (mut rows, mut overruns) = (Vec::new(), Vec::new());
    let mut hold = |what: &str, unit: &str, used: u64, budget: u64| {
        if used > budget {
            overruns.push(format!("{what}: {used} {unit}, past {budget}"));
        }
    };
    let ours = on_m0.iter().filter(|count| !count.exports.is_empty());
    for &Job { name, exports, flash: budget } in JOBS {
        let exports: Vec<String> =
            exports.split(' ').map(|export| format!("sinew_{export}")).collect();
        let own = ours
            .clone()
            .filter(|count| count.exports.iter().all(|export| exports.contains(export)));
        let (flash, stack) = (
            linker.flash(&exports)?,
            own.filter_map(|count| count.stack).max().unwrap_or(u64::MAX),
        );
        hold(name, "bytes of flash", flash, budget);
        hold(name, "bytes of stack", stack, JOB_STACK);
        rows.push((name.to_owned(), vec![flash, budget, stack, JOB_STACK]));
    }
    ours.for_each(|count| {
        let budget = if count.exports.iter().all(|export| SHALLOW.contains(&export.as_str())) {
            JOB_STACK
        } else {
            OTHER_STACK
        };
        hold(&count.name, "bytes of stack", count.stack.unwrap_or(u64::MAX), budget)
    });
    for (name, budget) in FRAMES {
        let count = on_m0.iter().find(|count| count.name == name);
        hold(name, "instructions", count.map_or(u64::MAX, |count| count.mean), budget);
    }
    let heading =
        "| Job on a Cortex-M0 | Flash | Budget | Stack | Budget |\n|---|--:|--:|--:|--:|\n";
    Ok(Budgets { table: Table { heading, rows }, overruns })
}

impl Budgets {
    pub fn verdict(&self) -> Result<()> {
        ensure!(self.overruns.is_empty(), "past the budget:\n  {}", self.overruns.join("\n  "));
        Ok(())
    }
}
