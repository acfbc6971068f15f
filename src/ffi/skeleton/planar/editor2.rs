//! Editing a 2D skeleton
//!
//! Nodes are bones or plain groups. Bone indices are the depth-first pre-order of the bones whose
//! every ancestor is a bone, so an edit can change them; a sinew_node_id lasts. As a parent, 0 is the
//! skeleton itself. Each call takes time linear in the nodes.
//!
//! @choice NodeRole = SINEW_NODE_*

use core::ffi::c_char;

use super::skeleton2::{read_name, sinew_skeleton2};
use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::base::{SINEW_NOT_FOUND, SINEW_OK, sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Done, flag, read, run};
use crate::math::{Angle, Fx, Transform2};
use crate::skeleton::{
    Bone2, BoneName, BonePose2, Editor2, Editor2State, NO_PARENT, Node2, NodeId, NodeRole,
};

/// A bone whose every ancestor is a bone.
pub const SINEW_NODE_BONE: u16 = 0;
/// A plain grouping node.
pub const SINEW_NODE_GROUP: u16 = 1;
/// A bone with a group above it. It keeps its data, but has no index and is not posed.
pub const SINEW_NODE_LEFT_OUT: u16 = 2;

/// A 2D skeleton whose nodes come and go, in three arrays of the caller's.
///
/// @buffers bones[capacity], pose[capacity], nodes[capacity]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_editor2 {
    /// The rig, by bone index. Only the editor may change a parent.
    pub bones: *mut Bone2,
    /// The pose, by bone index.
    pub pose: *mut BonePose2,
    /// The editor's own records.
    pub nodes: *mut Node2,
    /// The elements in each array: the most nodes there can be.
    pub capacity: usize,
    /// The counts and the revision; all zero at first.
    pub state: Editor2State,
}

/// What an editor knows of a node.
///
/// @choices role: NodeRole
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_node2_info {
    /// Its name.
    pub name: BoneName,
    /// Its parent, or 0 for the skeleton itself.
    pub parent: NodeId,
    /// A SINEW_NODE_* constant.
    pub role: u16,
    /// For SINEW_NODE_BONE its index, which holds until the revision moves; else 65535.
    pub index: u16,
    /// Written as 0.
    pub reserved: [u32; 2],
}

type EditorClaims = Claims<6>;

unsafe fn borrow<'a>(editor: *mut sinew_editor2, claims: &mut EditorClaims) -> Result<Editor2<'a>> {
    unsafe {
        let sinew_editor2 { bones, pose, nodes, capacity, state } =
            claims.in_out(editor, &c"editor")?;
        let bones = claims.slice_mut(*bones, *capacity, &c"bones")?;
        let pose = claims.slice_mut(*pose, *capacity, &c"pose")?;
        Editor2::new(state, bones, pose, claims.slice_mut(*nodes, *capacity, &c"nodes")?)
    }
}

/// The whole of an export that has no name or transform to copy first.
#[inline(always)]
unsafe fn edit<T: Done>(
    editor: *mut sinew_editor2,
    error: *mut sinew_error,
    body: impl FnOnce(Editor2<'_>, &mut EditorClaims) -> Result<T>,
) -> sinew_status {
    let mut claims = Claims::new();
    unsafe { run(error, || body(borrow(editor, &mut claims)?, &mut claims)) }
}

/// Adds a bone, at rest, as the last child of `parent`. `name` may be empty and may repeat. `node`,
/// which may be null, gets the handle.
///
/// @changes editor
/// @fails CapacityFull, InvalidLimit, InvalidName, NodeGone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_add_bone(
    editor: *mut sinew_editor2,
    parent: NodeId,
    name: *const c_char,
    rest: *const Transform2,
    length: Fx,
    node: *mut NodeId,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (name, rest, mut claims) = (read_name(name)?, read(rest, &c"rest")?, Claims::new());
            let mut editor = borrow(editor, &mut claims)?;
            let node = claims.optional_out(node, &c"node")?;
            editor.add_bone(parent, name.as_str(), rest, length).map(|id| node.write(id))
        })
    }
}

/// Adds a grouping node, which never renumbers a bone. `node`, which may be null, gets the handle.
///
/// @changes editor
/// @fails CapacityFull, InvalidLimit, InvalidName, NodeGone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_add_group(
    editor: *mut sinew_editor2,
    parent: NodeId,
    name: *const c_char,
    node: *mut NodeId,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (name, mut claims) = (read_name(name)?, Claims::new());
            let mut editor = borrow(editor, &mut claims)?;
            let node = claims.optional_out(node, &c"node")?;
            editor.add_group(parent, name.as_str()).map(|id| node.write(id))
        })
    }
}

/// Removes a node and everything under it.
///
/// @changes editor
/// @fails InvalidLimit, NodeGone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_remove(
    editor: *mut sinew_editor2,
    node: NodeId,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { edit(editor, error, |mut editor, _| editor.remove(node)) }
}

/// Makes a node, with everything under it, the last child of `parent`. Local transforms stay, and a
/// cycle is refused.
///
/// @changes editor
/// @fails Cycle, InvalidLimit, NodeGone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_reparent(
    editor: *mut sinew_editor2,
    node: NodeId,
    parent: NodeId,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { edit(editor, error, |mut editor, _| editor.reparent(node, parent)) }
}

/// Gives a node another name.
///
/// @changes editor
/// @fails InvalidLimit, InvalidName, NodeGone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_rename(
    editor: *mut sinew_editor2,
    node: NodeId,
    name: *const c_char,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let name = read_name(name)?;
            borrow(editor, &mut Claims::new())?.rename(node, name.as_str())
        })
    }
}

/// Sets a bone's rest transform. Its pose stays until it is reset.
///
/// @changes editor
/// @fails InvalidLimit, NodeGone, NotABone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_set_rest(
    editor: *mut sinew_editor2,
    node: NodeId,
    rest: *const Transform2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let rest = read(rest, &c"rest")?;
            borrow(editor, &mut Claims::new())?.set_rest(node, rest)
        })
    }
}

/// Gives a bone angle limits if `limited` is 1, or frees it if 0.
///
/// @switches limited
/// @changes editor
/// @fails InvalidLimit, NodeGone, NotABone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_set_limits(
    editor: *mut sinew_editor2,
    node: NodeId,
    limited: u32,
    min_angle: Angle,
    max_angle: Angle,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        edit(editor, error, |mut editor, _| {
            editor.set_limits(node, flag(limited, &c"limited")?.then_some((min_angle, max_angle)))
        })
    }
}

/// Writes the handle of the first node with this name, bones first, or returns SINEW_NOT_FOUND.
///
/// @changes editor
/// @fails InvalidLimit, InvalidName, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_find(
    editor: *mut sinew_editor2,
    name: *const c_char,
    node: *mut NodeId,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (name, mut claims) = (read_name(name)?, Claims::new());
            let (editor, node) = (borrow(editor, &mut claims)?, claims.out(node, &c"node")?);
            let found = editor.find(name.as_str()).map(|id| node.write(id));
            Ok(found.map_or(SINEW_NOT_FOUND, |()| SINEW_OK))
        })
    }
}

/// Writes the handle of a node by its place: below `state.bone_count` that is a bone index, and the
/// other nodes follow, up to `state.node_count`.
///
/// @changes editor
/// @fails IndexOutOfRange, InvalidLimit, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_node(
    editor: *mut sinew_editor2,
    index: u16,
    node: *mut NodeId,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        edit(editor, error, |editor, claims| {
            let (node, found) = (claims.out(node, &c"node")?, editor.nodes().nth(index.into()));
            found
                .map(|id| node.write(id))
                .ok_or(ErrorKind::IndexOutOfRange.at(&c"node", index.into()))
        })
    }
}

/// Writes a node's name, parent, role and bone index.
///
/// @changes editor
/// @fails InvalidLimit, NodeGone, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_info(
    editor: *mut sinew_editor2,
    node: NodeId,
    info: *mut sinew_node2_info,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        edit(editor, error, |editor, claims| {
            let (out, info) = (claims.out(info, &c"info")?, editor.info(node)?);
            let (role, index) = match info.role {
                NodeRole::Bone(index) => (SINEW_NODE_BONE, index),
                NodeRole::Group => (SINEW_NODE_GROUP, NO_PARENT),
                NodeRole::LeftOut => (SINEW_NODE_LEFT_OUT, NO_PARENT),
            };
            let (name, parent) = (info.name, info.parent);
            out.write(sinew_node2_info { name, parent, role, index, reserved: [0; 2] });
            Ok(())
        })
    }
}

/// Lists the topmost of the bones that a group above them leaves out of the skeleton. There are
/// fewer than `state.node_count`; with a capacity of 0 it only counts them.
///
/// @buffers strays[stray_capacity]
/// @changes editor
/// @fails BufferTooSmall, InvalidLimit, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_strays(
    editor: *mut sinew_editor2,
    strays: *mut NodeId,
    stray_capacity: usize,
    stray_count: *mut usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        edit(editor, error, |editor, claims| {
            let strays = claims.slice_mut(strays, stray_capacity, &c"strays")?;
            let (out, count) = (claims.out(stray_count, &c"stray_count")?, editor.strays().count());
            let fits = strays.is_empty() || count <= strays.len();
            ensure(fits, ErrorKind::BufferTooSmall.of(&c"strays"))?;
            strays.iter_mut().zip(editor.strays()).for_each(|(place, stray)| *place = stray);
            out.write(count);
            Ok(())
        })
    }
}

/// Points `skeleton` at the editor's bones, and leaves its transform and inheritance alone. Call it
/// again when the revision has moved.
///
/// @changes editor
/// @fails InvalidLimit, NotPrepared, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_editor2_skeleton(
    editor: *mut sinew_editor2,
    skeleton: *mut sinew_skeleton2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::new();
            let bone_count = borrow(editor, &mut claims)?.bone_count();
            let sinew_editor2 { bones, pose, nodes, .. } = read(editor, &c"editor")?;
            let skeleton = claims.in_out(skeleton, &c"skeleton")?;
            *skeleton = sinew_skeleton2 { bones, pose, nodes, bone_count, ..*skeleton };
            Ok(())
        })
    }
}
