//! Turning a call's pointers into borrows, none of which overlaps an output.

use core::ptr::NonNull;
use core::slice;

use crate::error::{ErrorKind, Result, Subject, ensure};
use crate::ffi::base::{sinew_stream, sinew_stream_mut};
use crate::{Stream, StreamMut};

/// The buffers that one call has borrowed so far. `N` is how many it borrows in all.
pub(in crate::ffi) struct Claims<const N: usize> {
    regions: [Region; N],
}

/// A place for one result, written when the work is done. A nullable one may be absent.
#[derive(Clone, Copy)]
pub(in crate::ffi) struct Out<T>(Option<NonNull<T>>);

impl<T> Out<T> {
    pub fn write(self, value: T) {
        if let Some(pointer) = self.0 {
            // `Claims` checked the pointer, and it may hold no value yet.
            unsafe { pointer.write(value) }
        }
    }
}

/// Elements `width` bytes wide and `stride` apart, from `start` up to `end`; unused if `end` is 0.
#[derive(Clone, Copy)]
struct Region {
    start: usize,
    end: usize,
    stride: usize,
    width: u16,
    writable: bool,
}

/// What is known of a buffer when the export is compiled.
struct Access {
    width: u16,
    align: u8,
    writable: bool,
}

impl Access {
    const fn to<T>(writable: bool) -> Self {
        assert!(size_of::<T>() <= u16::MAX as usize);
        Self { width: size_of::<T>() as u16, align: align_of::<T>() as u8, writable }
    }
}

impl Region {
    fn overlaps(&self, other: &Self) -> bool {
        if self.start >= other.end || other.start >= self.end {
            return false;
        }
        let (first, second) = if self.start <= other.start { (self, other) } else { (other, self) };
        // Streams of one stride interleave when each element falls in the other's gap.
        let interleaved = first.stride == second.stride
            && (second.start - first.start).checked_rem(first.stride).is_some_and(|offset| {
                offset >= first.width.into() && first.stride - offset >= second.width.into()
            });
        !interleaved
    }
}

/// Checks a buffer against the earlier ones and records it. It is not generic, to keep it small.
#[inline(never)]
fn claim(
    regions: &mut [Region],
    (start, count, stride): (usize, usize, usize),
    access: Access,
    name: Subject,
) -> Result<()> {
    let Access { width, align, writable } = access;
    if count == 0 {
        return Ok(());
    }
    ensure(start != 0, ErrorKind::NullPointer.of(name))?;
    ensure((start | stride) & (usize::from(align) - 1) == 0, ErrorKind::Misaligned.of(name))?;
    ensure(stride >= width.into(), ErrorKind::InvalidStride.of(name))?;
    let end = (count - 1)
        .checked_mul(stride)
        .and_then(|last| last.checked_add(width.into()))
        .filter(|&bytes| bytes <= isize::MAX as usize && count <= u32::MAX as usize)
        .and_then(|bytes| start.checked_add(bytes))
        .ok_or(ErrorKind::TooLarge.of(name))?;
    let region = Region { start, end, stride, width, writable };
    for earlier in regions {
        if earlier.end == 0 {
            *earlier = region;
            return Ok(());
        }
        let conflict = (writable || earlier.writable) && region.overlaps(earlier);
        ensure(!conflict, ErrorKind::Overlap.of(name))?;
    }
    Err(ErrorKind::CapacityFull.of(name))
}

impl<const N: usize> Claims<N> {
    pub const fn new() -> Self {
        Self { regions: [Region { start: 0, end: 0, stride: 0, width: 0, writable: false }; N] }
    }

    /// Claims `count` elements, and returns the stride in force.
    #[inline(always)]
    fn claim<T, const WRITABLE: bool>(
        &mut self,
        first: *const T,
        count: usize,
        stride: usize,
        name: Subject,
    ) -> Result<usize> {
        let stride = if stride == 0 { size_of::<T>() } else { stride };
        let access = const { Access::to::<T>(WRITABLE) };
        claim(&mut self.regions, (first.addr(), count, stride), access, name).map(|()| stride)
    }

    #[inline]
    pub unsafe fn slice<'a, T>(
        &mut self,
        first: *const T,
        count: usize,
        name: Subject,
    ) -> Result<&'a [T]> {
        self.claim::<T, false>(first, count, 0, name)?;
        Ok(if count == 0 { &[] } else { unsafe { slice::from_raw_parts(first, count) } })
    }

    #[inline]
    pub unsafe fn slice_mut<'a, T>(
        &mut self,
        first: *mut T,
        count: usize,
        name: Subject,
    ) -> Result<&'a mut [T]> {
        self.claim::<T, true>(first, count, 0, name)?;
        Ok(if count == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(first, count) } })
    }

    /// A slice that the caller leaves out by passing null.
    pub unsafe fn optional_slice<'a, T>(
        &mut self,
        first: *const T,
        count: usize,
        name: Subject,
    ) -> Result<Option<&'a [T]>> {
        (!first.is_null()).then(|| unsafe { self.slice(first, count, name) }).transpose()
    }

    /// An output slice that the caller leaves out by passing null.
    pub unsafe fn optional_slice_mut<'a, T>(
        &mut self,
        first: *mut T,
        count: usize,
        name: Subject,
    ) -> Result<Option<&'a mut [T]>> {
        (!first.is_null()).then(|| unsafe { self.slice_mut(first, count, name) }).transpose()
    }

    /// One value that the call reads and changes.
    #[inline]
    pub unsafe fn in_out<'a, T>(&mut self, pointer: *mut T, name: Subject) -> Result<&'a mut T> {
        self.claim::<T, true>(pointer, 1, 0, name).map(|_| unsafe { &mut *pointer })
    }

    /// A place for one result.
    #[inline]
    pub unsafe fn out<T>(&mut self, pointer: *mut T, name: Subject) -> Result<Out<T>> {
        self.claim::<T, true>(pointer, 1, 0, name).map(|_| Out(NonNull::new(pointer)))
    }

    /// A place for one result that the caller declines by passing null.
    #[inline]
    pub unsafe fn optional_out<T>(&mut self, pointer: *mut T, name: Subject) -> Result<Out<T>> {
        let count = usize::from(!pointer.is_null());
        self.claim::<T, true>(pointer, count, 0, name).map(|_| Out(NonNull::new(pointer)))
    }

    pub unsafe fn stream<'a, T: Copy>(
        &mut self,
        stream: sinew_stream,
        count: usize,
        name: Subject,
    ) -> Result<Stream<'a, T>> {
        let stride = self.claim::<T, false>(stream.data.cast(), count, stream.stride, name)?;
        Ok(unsafe { Stream::from_raw(stream.data.cast(), count, stride) })
    }

    pub unsafe fn stream_mut<'a, T: Copy>(
        &mut self,
        stream: sinew_stream_mut,
        count: usize,
        name: Subject,
    ) -> Result<StreamMut<'a, T>> {
        let stride = self.claim::<T, true>(stream.data.cast(), count, stream.stride, name)?;
        Ok(unsafe { StreamMut::from_raw(stream.data.cast(), count, stride) })
    }
}

/// A copy lets each of any number of buffers be checked against the same earlier ones.
impl<const N: usize> Clone for Claims<N> {
    fn clone(&self) -> Self {
        Self { regions: self.regions }
    }
}
