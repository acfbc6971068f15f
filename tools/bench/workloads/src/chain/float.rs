//! The chain solver's method in f32, for a position and hinges about x, y or z alone.
//!
//! It takes the same short cuts as sinew, and checks no input.

use core::f32::consts::FRAC_PI_2;

use glam::Vec3;

const HINGES: usize = 7;
/// 0.001, less the margin that sinew leaves for rounding.
const TOLERANCE: f32 = 61.0 / 65536.0;
const LARGEST_STEP: f32 = 50_f32.to_radians();

#[derive(Clone, Copy)]
struct Hinge {
    axis: usize,
    min: f32,
    max: f32,
    /// To the next joint.
    link: [f32; 3],
}

pub struct Rig {
    hinges: [Hinge; HINGES],
    sin_cos: fn(f32) -> (f32, f32),
}

/// Each hinge's pivot and axis, and the tip.
struct Placed {
    hinges: [(Vec3, Vec3); HINGES],
    tip: Vec3,
}

impl Rig {
    pub fn servo7(sin_cos: fn(f32) -> (f32, f32)) -> Self {
        let link = [0.0, 9362.0 / 65536.0, 0.0];
        let hinge =
            |index: usize| Hinge { axis: [2, 0][index % 2], min: -FRAC_PI_2, max: FRAC_PI_2, link };
        Self { hinges: core::array::from_fn(hinge), sin_cos }
    }

    /// Whether the tip came within 0.001.
    pub fn solve(&self, target: [f32; 3], angles: &mut [f32; HINGES]) -> bool {
        let (target, mut placed, mut caution) = (Vec3::from(target), self.place(angles), 1.0);
        let mut cost = target.distance_squared(placed.tip);
        for _ in 0..100 {
            if cost <= TOLERANCE * TOLERANCE {
                break;
            }
            let damping = (cost * 0.0625).max(1e-6) * caution;
            let (trial, left) = self.step(&placed, target - placed.tip, damping, angles);
            let moved = self.place(&trial);
            let (gained, promised) = (cost - target.distance_squared(moved.tip), cost - left);
            if gained <= 0.0 {
                caution *= 4.0;
                continue;
            }
            (*angles, placed, cost) = (trial, moved, cost - gained);
            if gained < promised * 0.25 {
                caution *= 2.0;
            } else if caution > 1.0 && gained > promised * 0.5 {
                caution *= 0.5;
            }
        }
        cost <= TOLERANCE * TOLERANCE
    }

    fn place(&self, angles: &[f32; HINGES]) -> Placed {
        let (mut axes, mut placed) =
            (Vec3::AXES, Placed { hinges: Default::default(), tip: Vec3::ZERO });
        for ((hinge, &angle), slot) in self.hinges.iter().zip(angles).zip(&mut placed.hinges) {
            *slot = (placed.tip, axes[hinge.axis]);
            let ((sin, cos), (a, b)) =
                ((self.sin_cos)(angle), [(1, 2), (2, 0), (0, 1)][hinge.axis]);
            (axes[a], axes[b]) = (axes[a] * cos + axes[b] * sin, axes[b] * cos - axes[a] * sin);
            for (axis, along) in axes.iter().zip(hinge.link) {
                if along.to_bits() != 0 {
                    placed.tip += *axis * along;
                }
            }
        }
        placed
    }

    /// The next angles, and the square of the error that a linear chain would have there.
    fn step(
        &self,
        placed: &Placed,
        mut error: Vec3,
        damping: f32,
        angles: &[f32; HINGES],
    ) -> ([f32; HINGES], f32) {
        let mut columns = placed.hinges.map(|(pivot, axis)| Some(axis.cross(placed.tip - pivot)));
        let (mut next, mut solution) = (*angles, Vec3::ZERO);
        for _ in 0..4 {
            solution = solve_normal(&columns, damping, error);
            let mut settled = true;
            for (((slot, hinge), angle), next) in
                columns.iter_mut().zip(&self.hinges).zip(angles).zip(&mut next)
            {
                let Some(column) = *slot else { continue };
                let wanted = column.dot(solution);
                let (low, high) =
                    ((hinge.min - angle).max(-LARGEST_STEP), (hinge.max - angle).min(LARGEST_STEP));
                let step = wanted.max(low).min(high);
                *next = angle + step;
                if step.to_bits() != wanted.to_bits() {
                    (error, *slot, settled) = (error - column * step, None, false);
                }
            }
            if settled {
                break;
            }
        }
        (next, (solution * damping).length_squared())
    }
}

/// (JJᵀ + damping × I)⁻¹ × error, by LDLᵀ, which needs no root.
fn solve_normal(columns: &[Option<Vec3>], damping: f32, error: Vec3) -> Vec3 {
    let (mut diagonal, mut xy, mut xz, mut yz) = (Vec3::splat(damping), 0.0, 0.0, 0.0);
    for &column in columns.iter().flatten() {
        diagonal += column * column;
        (xy, xz, yz) =
            (xy + column.x * column.y, xz + column.x * column.z, yz + column.y * column.z);
    }
    let first = 1.0 / diagonal.x;
    let (l_yx, l_zx) = (xy * first, xz * first);
    let (second, zy) = (1.0 / (diagonal.y - l_yx * xy), yz - l_zx * xy);
    let (l_zy, forward_y) = (zy * second, error.y - l_yx * error.x);
    let z = (error.z - l_zx * error.x - l_zy * forward_y) / (diagonal.z - l_zx * xz - l_zy * zy);
    let y = forward_y * second - l_zy * z;
    Vec3::new(error.x * first - l_yx * y - l_zx * z, y, z)
}

/// The sine and cosine within 1e-5, of an angle within ±90°. `libm` works in f64 inside, which
/// costs a core with no FPU several times as much.
pub fn sin_cos(angle: f32) -> (f32, f32) {
    let square = angle * angle;
    let sin = 0.999_996_6
        + square * (-0.166_648_28 + square * (0.008_306_325 - square * 0.000_183_636_54));
    let cos =
        0.999_993_3 + square * (-0.499_912_44 + square * (0.041_487_69 - square * 0.001_271_209_5));
    (sin * angle, cos)
}
