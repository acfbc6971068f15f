//! The same methods in f32, with none of the options or input checks, and no trigonometry.

use glam::{Quat, Vec2, Vec3};

/// The turns of both bones, and the new mid joint and tip.
pub fn two_bone([root, mid, tip]: [Vec3; 3], target: Vec3, pole: Vec3) -> ([Quat; 2], [Vec3; 2]) {
    let ((upper, a), (lower, b)) =
        ((mid - root).normalize_and_length(), (tip - mid).normalize_and_length());
    let (line, asked) = (target - root).normalize_and_length();
    let hinge = upper.cross(lower).normalize_or(Vec3::Z);
    let normal = (pole - root).cross(line).normalize_or(hinge);

    let span = asked.max((a - b).abs()).min(a + b);
    let (x, y, z, perimeter) = (b + span - a, a + span - b, a + b - span, a + b + span);
    let at_mid = Vec2::new(libm::sqrtf(x * y), libm::sqrtf(z * perimeter));
    let area = at_mid.x * at_mid.y;
    let (cos, sin) = (y * perimeter + area, x * z + area);

    let inward = hinge.cross(upper);
    let (along, across) = (lower.dot(upper), 1.0 + lower.dot(inward));
    let present = Vec2::new(across + along, across - along);
    let bend = Quat::from_vec4((hinge * present.perp_dot(at_mid)).extend(present.dot(at_mid)));
    let to = frame(line, normal.cross(line), normal);
    let to = Quat::from_xyzw(
        to.x * cos - to.y * sin,
        to.x * sin + to.y * cos,
        to.z * cos - to.w * sin,
        to.z * sin + to.w * cos,
    );
    let whole = (to * frame(upper, inward, hinge).conjugate()).normalize();
    ([whole, (whole * bend).normalize()], [root + whole * (mid - root), root + line * span])
}

/// A multiple of the rotation with these axes.
fn frame(x: Vec3, y: Vec3, z: Vec3) -> Quat {
    Quat::from_array(match (z.z < 0.0, x.x > y.y, x.x < -y.y) {
        (true, true, _) => [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
        (true, false, _) => [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        (false, _, true) => [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
        (false, _, false) => [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
    })
}

/// The shortest arc from a `forward` of length 1 to the target.
pub fn look_at(position: Vec3, forward: Vec3, target: Vec3) -> Quat {
    let offset = target - position;
    Quat::from_vec4(forward.cross(offset).extend(offset.length() + forward.dot(offset))).normalize()
}

/// Yaw and pitch within their ranges, and the rotation, for directions of length 1 at right angles.
pub fn pan_tilt(offset: Vec3, forward: Vec3, up: Vec3, most: Vec2) -> (Vec2, Quat) {
    let left = up.cross(forward).normalize();
    let level = Vec2::new(offset.dot(forward), offset.dot(left));
    let angles =
        Vec2::new(libm::atan2f(level.y, level.x), libm::atan2f(offset.dot(up), level.length()));
    let angles = angles.max(-most).min(most);
    (angles, Quat::from_axis_angle(up, angles.x) * Quat::from_axis_angle(left, -angles.y))
}

/// FABRIK with a fixed root, for a target within reach, aiming past it as sinew does. Gives the iterations.
pub fn fabrik<const N: usize>(
    joints: &mut [Vec3; N],
    lengths: &[f32],
    target: Vec3,
    tolerance: f32,
) -> u32 {
    let pull = |anchor: Vec3, point: Vec3, length: f32| {
        let offset = point - anchor;
        anchor + offset * (length / offset.length())
    };
    let (mut iterations, mut gap) = (0, joints[N - 1].distance_squared(target));
    let (mut aim, mut lead, mut last) = (target, 0.25, f32::INFINITY);
    while iterations < 10 && gap > tolerance * tolerance {
        joints[N - 1] = aim;
        (1..N - 1).rev().for_each(|i| joints[i] = pull(joints[i + 1], joints[i], lengths[i]));
        (1..N).for_each(|i| joints[i] = pull(joints[i - 1], joints[i], lengths[i - 1]));
        let miss = target - joints[N - 1];
        gap = miss.length_squared();
        if gap >= last {
            lead = 0.0;
        } else if gap > last * 0.0625 && lead > 0.0 && lead < 8.0 {
            lead = lead + lead + 0.5;
        }
        (aim, last, iterations) = (target + miss * lead, gap, iterations + 1);
    }
    iterations
}
