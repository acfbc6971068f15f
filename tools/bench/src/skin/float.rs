//! Linear blending in SIMD f32, on glam. It checks no joint, weight or range.

use glam::{Affine3A, Vec3, Vec3A};

pub struct Skin {
    pub matrices: Vec<Affine3A>,
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<[f32; 4]>,
    /// A position and a normal, padded so that each is one load.
    pub rest: Vec<[Vec3A; 2]>,
}

impl Skin {
    /// With the instructions that every processor of the target has.
    pub fn pose(&self, out: &mut [[Vec3; 2]]) {
        self.blend(out);
    }

    /// With AVX2's encodings and broadcasts, where the processor has them.
    pub fn pose_natively(&self, out: &mut [[Vec3; 2]]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            #[target_feature(enable = "avx2,fma")]
            fn blend(skin: &Skin, out: &mut [[Vec3; 2]]) {
                skin.blend(out);
            }
            // SAFETY: the processor has both.
            return unsafe { blend(self, out) };
        }
        self.blend(out);
    }

    #[inline(always)]
    fn blend(&self, out: &mut [[Vec3; 2]]) {
        // A mask, which is cheaper than a bounds check.
        let matrices = self.matrices.first_chunk::<{ super::JOINTS }>().unwrap();
        let vertices = self.joints.iter().zip(&self.weights).zip(&self.rest);
        for (((joints, weights), &[position, normal]), out) in vertices.zip(out) {
            let pull = |slot: usize| {
                let (matrix, weight) =
                    (&matrices[usize::from(joints[slot]) % super::JOINTS], weights[slot]);
                (matrix.matrix3 * weight, matrix.translation * weight)
            };
            let (a, b, c, d) = (pull(0), pull(1), pull(2), pull(3));
            let (linear, translation) = ((a.0 + b.0) + (c.0 + d.0), (a.1 + b.1) + (c.1 + d.1));
            *out = [linear * position + translation, (linear * normal).normalize()].map(Vec3::from);
        }
    }
}
