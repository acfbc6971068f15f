//! 2D rigs and poses
//!
//! A rig is a constant array of bones, each parent before its children. A pose is an array with one
//! element for each bone: write its fields to set a transform, a pose angle or a length.
//!
//! @choice Inherit = SINEW_INHERIT_*
//! @switches sinew_bone2.limited

use core::ffi::c_char;

use crate::error::{ErrorKind, Result};
use crate::ffi::base::{SINEW_NOT_FOUND, SINEW_OK, sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, borrow, check_pointer, compute, in_place, read, run};
use crate::math::{Affine2, Transform2, Vec2};
use crate::skeleton::{Bone2, BoneName, BonePose2, Inheritance, Node2, Polar, Rig2, Skeleton2};

/// world = parent * translate * rotate * scale, as in most engines.
pub const SINEW_INHERIT_MATRIX: u32 = 0;
/// Rotations add and scales multiply on each axis, so nothing shears.
pub const SINEW_INHERIT_COMPONENTS: u32 = 1;

/// The longest name of a bone, in bytes of UTF-8.
pub const SINEW_NAME_MAX_LEN: u32 = 31;

/// A 2D rig, its pose and its place in the world.
///
/// @buffers bones[bone_count], pose[bone_count], nodes[bone_count]
/// @choices inheritance: Inherit
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_skeleton2 {
    /// The rig.
    pub bones: *const Bone2,
    /// The pose, with one element for each bone.
    pub pose: *mut BonePose2,
    /// Null for a constant rig; sinew_editor2_skeleton sets it.
    pub nodes: *const Node2,
    /// The number of bones, up to 65535.
    pub bone_count: usize,
    /// Where the skeleton lies in the world. Its roots inherit from this.
    pub transform: Transform2,
    /// A SINEW_INHERIT_* constant.
    pub inheritance: u32,
}

/// Takes three claims.
#[inline(never)]
pub(in crate::ffi) unsafe fn borrow_skeleton<'a, const N: usize>(
    skeleton: *const sinew_skeleton2,
    claims: &mut Claims<N>,
) -> Result<Skeleton2<'a>> {
    let sinew_skeleton2 { bones, pose, nodes, bone_count, transform, inheritance } =
        *unsafe { borrow(skeleton, &c"skeleton")? };
    let inheritance = match inheritance {
        SINEW_INHERIT_MATRIX => Inheritance::Matrix,
        SINEW_INHERIT_COMPONENTS => Inheritance::Components,
        _ => return Err(ErrorKind::UnknownConstant.of(&c"inheritance")),
    };
    let rig = Rig2::new(unsafe { claims.slice(bones, bone_count, &c"bones")? })?;
    let pose = unsafe { claims.slice_mut(pose, bone_count, &c"pose")? };
    let nodes = unsafe { claims.optional_slice(nodes, bone_count, &c"nodes")? }.unwrap_or_default();
    Ok(Skeleton2::from_parts(rig.with_inheritance(inheritance), pose, nodes)
        .with_transform(transform))
}

/// A copy of text that ends with a 0. It reads no further than that, or than a name can be long.
pub(super) unsafe fn read_name(text: *const c_char) -> Result<BoneName> {
    check_pointer(text, &c"name")?;
    let end = (0..=BoneName::MAX_LEN).find(|&index| unsafe { text.add(index).read() } == 0);
    let bytes = end.map(|end| unsafe { core::slice::from_raw_parts(text.cast(), end) });
    let text = bytes.and_then(|bytes| core::str::from_utf8(bytes).ok());
    BoneName::new(text.ok_or(ErrorKind::InvalidName.of(&c"name"))?)
}

/// Starts a pose: every bone at rest, at its rig's length.
///
/// @buffers bones[bone_count], pose[bone_count]
/// @fails InvalidLimit, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_rig2_rest_pose(
    bones: *const Bone2,
    bone_count: usize,
    pose: *mut BonePose2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let rig = Rig2::new(claims.slice(bones, bone_count, &c"bones")?)?;
            rig.rest_pose(claims.slice_mut(pose, bone_count, &c"pose")?)
        })
    }
}

/// Puts bones back to their rest transforms and zeroes their pose angles; lengths stay. It takes any
/// run of bones: for bone i alone, pass `bones + i`, 1 and `pose + i`.
///
/// @buffers bones[bone_count], pose[bone_count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_rig2_reset(
    bones: *const Bone2,
    bone_count: usize,
    pose: *mut BonePose2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let bones = claims.slice(bones, bone_count, &c"bones")?;
            let pose = claims.slice_mut(pose, bone_count, &c"pose")?;
            pose.iter_mut().zip(bones).for_each(|(pose, bone)| pose.reset(bone));
            Ok(())
        })
    }
}

/// Takes each bone's position, rotation and scale as its rest transform, and zeroes its pose angle.
/// It takes any run of bones, as sinew_rig2_reset does.
///
/// @buffers bones[bone_count], pose[bone_count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_rig2_capture_rest(
    bones: *mut Bone2,
    bone_count: usize,
    pose: *mut BonePose2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let bones = claims.slice_mut(bones, bone_count, &c"bones")?;
            let pose = claims.slice_mut(pose, bone_count, &c"pose")?;
            bones.iter_mut().zip(pose).for_each(|(bone, pose)| bone.capture_rest(pose));
            Ok(())
        })
    }
}

/// Writes the index of the first of `names` that is `name`, or returns SINEW_NOT_FOUND.
///
/// @buffers names[name_count]
/// @fails InvalidName
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_rig2_find(
    names: *const BoneName,
    name_count: usize,
    name: *const c_char,
    bone: *mut u16,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (mut claims, name) = (Claims::<2>::new(), read_name(name)?);
            let names = claims.slice(names, name_count, &c"names")?;
            let bone = claims.out(bone, &c"bone")?;
            let found = BoneName::find(names, name.as_str()).map(|index| bone.write(index));
            Ok(found.map_or(SINEW_NOT_FOUND, |()| SINEW_OK))
        })
    }
}

/// Writes each bone's world matrix to `world`, which has an element for each. A bone that is out of
/// range may leave the matrices partly written.
///
/// @buffers world[skeleton.bone_count]
/// @fails IndexOutOfRange, InvalidLimit, OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skeleton2_forward_kinematics(
    skeleton: *const sinew_skeleton2,
    world: *mut Affine2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<4>::new();
            let skeleton = borrow_skeleton(skeleton, &mut claims);
            let skeleton = in_place(&skeleton)?;
            skeleton.forward_kinematics(claims.slice_mut(
                world,
                skeleton.bone_count(),
                &c"world",
            )?)
        })
    }
}

/// One bone's world matrix. Its last bits can differ from forward kinematics'.
///
/// @fails IndexOutOfRange, InvalidLimit, OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skeleton2_world_matrix(
    skeleton: *const sinew_skeleton2,
    bone: u16,
    out: *mut Affine2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            borrow_skeleton(skeleton, &mut Claims::<4>::new())?.world_matrix(bone)
        })
    }
}

/// Where a bone's tip lies in the world.
///
/// @fails IndexOutOfRange, InvalidLimit, OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skeleton2_world_tip(
    skeleton: *const sinew_skeleton2,
    bone: u16,
    out: *mut Vec2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || borrow_skeleton(skeleton, &mut Claims::<4>::new())?.world_tip(bone))
    }
}

/// The world length and direction of an offset in a bone's space.
///
/// @fails IndexOutOfRange, InvalidLimit, OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skeleton2_world_offset(
    skeleton: *const sinew_skeleton2,
    bone: u16,
    offset: *const Vec2,
    out: *mut Polar,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let offset = read(offset, &c"offset")?;
            borrow_skeleton(skeleton, &mut Claims::<4>::new())?.world_offset(bone, offset)
        })
    }
}
