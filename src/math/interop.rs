//! Conversions for other crates' vectors and quaternions, checked as [`FloatEdge`] checks them.

use super::{Dir2, Dir3, FloatEdge, Quat, Vec2, Vec3};
use crate::{Error, Result};

macro_rules! convert {
    ($ours:ty, $theirs:ty, $to_array:expr, $from_array:expr) => {
        impl TryFrom<$theirs> for $ours {
            type Error = Error;
            fn try_from(value: $theirs) -> Result<Self> {
                Self::from_f32($to_array(value))
            }
        }

        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                $from_array(value.to_f32())
            }
        }
    };
}

#[cfg(feature = "micromath-2")]
mod with_micromath {
    use micromath::Quaternion;
    use micromath::vector::{F32x2, F32x3};

    use super::*;

    convert!(Vec2, F32x2, |v: F32x2| [v.x, v.y], |[x, y]: [f32; 2]| F32x2 { x, y });
    convert!(Dir2, F32x2, |v: F32x2| [v.x, v.y], |[x, y]: [f32; 2]| F32x2 { x, y });
    convert!(Vec3, F32x3, |v: F32x3| [v.x, v.y, v.z], |[x, y, z]: [f32; 3]| F32x3 { x, y, z });
    convert!(Dir3, F32x3, |v: F32x3| [v.x, v.y, v.z], |[x, y, z]: [f32; 3]| F32x3 { x, y, z });
    convert!(
        Quat,
        Quaternion,
        |q: Quaternion| [q.x(), q.y(), q.z(), q.w()],
        |[x, y, z, w]: [f32; 4]| Quaternion::new(w, x, y, z)
    );
}

#[cfg(feature = "mint-0_5")]
mod with_mint {
    use mint::{ColumnMatrix4, Point2, Point3, Quaternion, Vector2, Vector3};

    use super::*;
    use crate::math::{Affine3, MatrixOrder};

    convert!(Vec2, Vector2<f32>, Into::into, From::from);
    convert!(Vec2, Point2<f32>, Into::into, From::from);
    convert!(Dir2, Vector2<f32>, Into::into, From::from);
    convert!(Vec3, Vector3<f32>, Into::into, From::from);
    convert!(Vec3, Point3<f32>, Into::into, From::from);
    convert!(Dir3, Vector3<f32>, Into::into, From::from);
    convert!(Quat, Quaternion<f32>, Into::into, From::from);

    impl TryFrom<ColumnMatrix4<f32>> for Affine3 {
        type Error = Error;
        fn try_from(matrix: ColumnMatrix4<f32>) -> Result<Self> {
            Self::from_f32(matrix.into(), MatrixOrder::ColumnMajor)
        }
    }

    impl From<Affine3> for ColumnMatrix4<f32> {
        fn from(affine: Affine3) -> Self {
            affine.to_f32(MatrixOrder::ColumnMajor).into()
        }
    }
}
