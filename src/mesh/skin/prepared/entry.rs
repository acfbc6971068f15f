//! What a mesh's palette holds for each joint, and the kernel that makes it.

use super::format::{EntryFormat, Shift};
use super::halves::{LOW_BITS, pair, split_pair};
use super::rotate::rotate;
use super::shape::{
    Linear, each_entry, far_normal_matrix, near_normal_matrix, normal_matrix, rotation_of,
};
use crate::math::Affine3;
use crate::math::lanes::{Lanes, MOST_LANES, Transpose, compose, each};
use crate::simd::record;

/// One joint's matrix, laid out as a slot's points and directions are.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub(super) struct Entry {
    pub rows: [[i32; 4]; 3],
    /// The matrix for normals.
    pub normal_rows: [[i32; 2]; 3],
    /// In a [`Motion`], its rotation in Q2.14, two parts to a word.
    pub short_rotation: [i32; 2],
}
record!(Entry { rows, normal_rows, short_rotation });

/// One joint's matrix, as a stretch and then a rigid motion.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub(super) struct Motion {
    pub stretch: Entry,
    /// The rotation in Q7.25, and then half the translation times it. A word has a number's low half
    /// and then its high one.
    pub parts: [i32; 8],
}
record!(Motion { stretch, parts });

/// The linear part of each matrix, and its translation.
#[inline(always)]
fn parts<V: Lanes>(matrix: [V; 12]) -> (Linear<V>, [V; 3]) {
    (each_entry!(i, j => matrix[4 * i + j]), each!(row in 0..3 => matrix[4 * row + 3]))
}

#[inline(always)]
fn entry_words<V: Lanes>(
    linear: Linear<V>,
    offset: [V; 3],
    normal: Linear<V>,
    last: [V; 2],
) -> [V; 20] {
    let [[[a, b], [c, d]], [[e, f], [g, h]], [[i, j], [k, l]]] = each!(row in 0..3 => {
        [split_pair(linear[row][0], linear[row][1]), split_pair(linear[row][2], offset[row])]
    });
    let [[m, n], [o, p], [q, r]] = normal_words(normal);
    [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, last[0], last[1]]
}

#[inline(always)]
fn normal_words<V: Lanes>(normal: Linear<V>) -> [[V; 2]; 3] {
    // The halfword above z meets a 0.
    each!(row in 0..3 => [pair(normal[row][0], normal[row][1]), normal[row][2]])
}

/// `matrices` take each joint's stored coordinates to model space.
#[inline(always)]
pub(super) fn write_entries<V: Lanes>(
    matrices: &[Affine3],
    format: EntryFormat,
    entries: &mut [Entry],
) {
    // Joints that are far from a rotation are slow, and as a rule few and scattered. So they are
    // noted, a bit for each, and then fill lanes together.
    let block_len = if V::COUNT == 1 { usize::MAX } else { u64::BITS as usize };
    for (matrices, entries) in matrices.chunks(block_len).zip(entries.chunks_mut(block_len)) {
        let (mut far_joints, mut first) = (0, 0);
        for (matrices, entries) in matrices.chunks(V::COUNT).zip(entries.chunks_mut(V::COUNT)) {
            let (linear, offset) = parts::<V>(V::load_records(matrices));
            let normal = if V::COUNT == 1 {
                normal_matrix(&linear, format.is_modest)
            } else {
                let (normal, is_far) = near_normal_matrix(&linear, format.is_modest);
                let is_far = is_far.sign_bits() & ((1 << matrices.len()) - 1);
                (far_joints, first) = (far_joints | u64::from(is_far) << first, first + V::COUNT);
                normal
            };
            let linear = each_entry!(i, j => linear[i][j] >> format.factor_down);
            let offset = each!(row in 0..3 => format.translation.of(offset[row]));
            V::store_records(entry_words(linear, offset, normal, [V::zero(); 2]), entries);
        }
        write_far_normals::<V>(matrices, far_joints, entries);
    }
}

/// Replaces the normal matrix of each joint that has a bit in `joints`.
#[inline(always)]
fn write_far_normals<V: Lanes>(matrices: &[Affine3], mut joints: u64, entries: &mut [Entry]) {
    while joints != 0 {
        // Once the bits run out, a lane names no joint.
        let mut chosen = [0; MOST_LANES];
        for joint in chosen.iter_mut().take(V::COUNT) {
            (*joint, joints) = (joints.trailing_zeros() as usize, joints & joints.wrapping_sub(1));
        }
        let (linear, _) = parts(V::gather_records(matrices, |lane| chosen[lane % MOST_LANES]));
        let words = normal_words::<V>(far_normal_matrix(&linear));
        for (lane, &joint) in chosen.iter().enumerate().take(V::COUNT) {
            let Some(entry) = entries.get_mut(joint) else { break };
            entry.normal_rows =
                each!(row in 0..3 => [words[row][0].lane(lane), words[row][1].lane(lane)]);
        }
    }
}

/// Each motion is that of the joint's skinning matrix. Its stretch takes the joint's stored coordinates
/// to where that motion starts from.
#[inline(always)]
pub(super) fn write_motions<V: Lanes>(
    [matrices, skinning]: [&[Affine3]; 2],
    format: EntryFormat,
    to_working: Shift,
    motions: &mut [Motion],
) {
    let groups = matrices.chunks(V::COUNT).zip(skinning.chunks(V::COUNT));
    for ((matrices, skinning), motions) in groups.zip(motions.chunks_mut(V::COUNT)) {
        let (linear, translation) = parts(V::load_records(skinning));
        let rotation = rotation_of(&linear);
        let back = [rotation[0], rotation[1], rotation[2], -rotation[3]];
        let (linear, offset) = parts::<V>(V::load_records(matrices));
        let [x, y, z] = each!(column in 0..3 => {
            rotate(back, back, each!(row in 0..3 => linear[row][column] >> format.factor_down))
        });
        let stretch = each!(row in 0..3 => [x[row], y[row], z[row]]);
        let offset = rotate(
            back,
            back,
            each!(row in 0..3 => {
                format.translation.of(offset[row]) - format.translation.of(translation[row])
            }),
        );
        let normal = normal_matrix(&stretch, format.is_modest && format.factor_down == 0);
        let short = each!(part in 0..4 => (rotation[part] + V::splat(1 << 15)) >> 16);
        let last = [pair(short[0], short[1]), pair(short[2], short[3])];

        let [x, y, z] = each!(row in 0..3 => to_working.of(translation[row]));
        let dual = compose([x, y, z, V::zero()], each!(part in 0..4 => rotation[part] >> 1));
        let real = each!(part in 0..4 => (rotation[part] + V::splat(16)) >> 5);
        let mut words = [V::zero(); 28];
        for (word, from) in words.iter_mut().zip(entry_words(stretch, offset, normal, last)) {
            *word = from;
        }
        for (word, part) in words[20..].iter_mut().zip([real, dual].as_flattened()) {
            *word = pair(*part & V::splat((1 << LOW_BITS) - 1), *part >> LOW_BITS);
        }
        V::store_records(words, motions);
    }
}
