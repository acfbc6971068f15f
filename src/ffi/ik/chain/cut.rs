//! A chain out of an articulation

use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, run};
use crate::ffi::skeleton::articulation::{borrow_articulation, sinew_articulation};
use crate::ik::{Chain, ChainJoint};

/// Writes the chain from joint `base`, or from model space for SINEW_NO_PARENT, to joint `tip`, and
/// its number of rows to `out`: one for each moving joint on the way, and a fixed one for the tip.
/// `sources` receives the rig's joint for each row. One more than the rig has joints is always
/// `capacity` enough. A free, floating or scaled joint on the way is refused, as are a ball on the
/// way towards a root and two coupled joints; the arrays may then be partly written.
///
/// @buffers joints[capacity], sources[capacity]
/// @fails BufferTooSmall, ChainTooShort, CouplingCycle, DegenerateChain, Duplicate, IndexOutOfRange
/// @fails InvalidCoupling, InvalidLimit, NotUnit, OutOfRange, ParentOrder, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_chain_cut(
    articulation: *const sinew_articulation,
    base: u16,
    tip: u16,
    joints: *mut ChainJoint,
    capacity: usize,
    sources: *mut u16,
    out: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<6>::new();
            let articulation = borrow_articulation(articulation, &mut claims)?;
            let joints = claims.slice_mut(joints, capacity, &c"chain joints")?;
            let sources = claims.slice_mut(sources, capacity, &c"sources")?;
            let out = claims.out(out, &c"out")?;
            Chain::cut(&articulation, base, tip, joints, sources)
                .map(|count| out.write(count as u32))
        })
    }
}
