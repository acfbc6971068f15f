//! Views of one vertex attribute, packed or interleaved with others.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;
use core::ptr::{self, NonNull};

/// Elements that lie a fixed number of bytes apart: a slice, or one field of a slice of vertices.
///
/// ```
/// use sinew::{Stream, math::Vec3};
///
/// struct Vertex { position: Vec3, id: u32 }
/// let vertices = [Vertex { position: Vec3::from_ints(1, 2, 3), id: 7 }];
/// let positions = Stream::of_field(&vertices, |v| &v.position).unwrap();
/// assert_eq!(positions.get(0), Some(Vec3::from_ints(1, 2, 3)));
/// ```
#[derive(Clone, Copy)]
pub struct Stream<'a, T> {
    first: NonNull<T>,
    len: usize,
    stride: usize,
    borrow: PhantomData<&'a T>,
}

/// A writable [`Stream`]. Several can be interleaved in one buffer.
pub struct StreamMut<'a, T> {
    view: Stream<'a, T>,
    borrow: PhantomData<&'a mut T>,
}

// SAFETY: a stream stands for shared references to its elements.
unsafe impl<T: Sync> Send for Stream<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Stream<'_, T> {}
// SAFETY: a writable stream stands for exclusive references to its elements.
unsafe impl<T: Send> Send for StreamMut<'_, T> {}

impl<'a, T: Copy> Stream<'a, T> {
    /// A packed stream.
    pub const fn new(elements: &'a [T]) -> Self {
        // SAFETY: a slice's elements are valid and one size apart.
        unsafe { Self::from_raw(elements.as_ptr(), elements.len(), size_of::<T>()) }
    }

    /// One field of every vertex. `None` if `field` does not pick the same place inside each.
    pub fn of_field<V>(vertices: &'a [V], field: impl Fn(&V) -> &T) -> Option<Self> {
        let offsets =
            vertices.iter().map(|v| [offset_in::<V, T>(ptr::from_ref(v).addr(), field(v))]);
        let [offset] = common_offsets(offsets)?;
        // SAFETY: `field` lent the `T` at this offset of every vertex.
        Some(unsafe { Self::at_offset(vertices.as_ptr(), vertices.len(), offset) })
    }

    /// # Safety
    /// For `'a`, each of `len` places `stride` bytes apart from `first` holds an aligned `T` that
    /// nothing else writes. `first` may be null if `len` is 0.
    pub(crate) const unsafe fn from_raw(first: *const T, len: usize, stride: usize) -> Self {
        let first = match NonNull::new(first.cast_mut()) {
            Some(first) => first,
            None => NonNull::dangling(),
        };
        Self { first, len, stride, borrow: PhantomData }
    }

    /// # Safety
    /// As for [`Self::from_raw`], of the `T` at `offset` in each vertex.
    unsafe fn at_offset<V>(vertices: *const V, len: usize, offset: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::from_raw(vertices.wrapping_byte_add(offset).cast(), len, size_of::<V>()) }
    }

    /// The number of elements.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no element.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The element at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        // SAFETY: the index is in range.
        (index < self.len).then(|| unsafe { self.address(index).read() })
    }

    /// The elements in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        let stream = *self;
        // SAFETY: the index is in range.
        (0..self.len).map(move |index| unsafe { stream.address(index).read() })
    }

    /// The elements in `range`, if it lies inside the stream.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        (range.start <= range.end && range.end <= self.len).then(|| {
            // SAFETY: a part of these elements.
            unsafe { Self::from_raw(self.address(range.start), range.len(), self.stride) }
        })
    }

    /// The bytes from one element to the next.
    #[inline]
    pub(super) const fn stride(&self) -> usize {
        self.stride
    }

    /// Where element `index` would lie; valid to read only below `len`.
    #[inline]
    pub(super) fn address(&self, index: usize) -> *mut T {
        self.first.as_ptr().wrapping_byte_add(index.wrapping_mul(self.stride))
    }
}

impl<'a, T: Copy> StreamMut<'a, T> {
    /// A packed stream.
    pub const fn new(elements: &'a mut [T]) -> Self {
        // SAFETY: the slice is ours alone, and its elements are one size apart.
        unsafe { Self::from_raw(elements.as_mut_ptr(), elements.len(), size_of::<T>()) }
    }

    /// One field of every vertex. `None` if `field` does not pick the same place inside each.
    pub fn of_field<V>(vertices: &'a mut [V], field: impl Fn(&mut V) -> &mut T) -> Option<Self> {
        let offsets =
            vertices.iter_mut().map(|v| [offset_in::<V, T>(ptr::from_mut(v).addr(), field(v))]);
        let [offset] = common_offsets(offsets)?;
        // SAFETY: `field` lent the `T` at this offset of every vertex, exclusively.
        Some(unsafe { Self::at_offset(vertices.as_mut_ptr(), vertices.len(), offset) })
    }

    /// Two fields of every vertex, such as a position and a normal; see [`Self::of_field`].
    pub fn of_two_fields<V, U: Copy>(
        vertices: &'a mut [V],
        fields: impl Fn(&mut V) -> (&mut T, &mut U),
    ) -> Option<(Self, StreamMut<'a, U>)> {
        let [t, u] = common_offsets(vertices.iter_mut().map(|v| {
            let start = ptr::from_mut(v).addr();
            let (t, u) = fields(v);
            [offset_in::<V, T>(start, t), offset_in::<V, U>(start, u)]
        }))?;
        let (first, len) = (vertices.as_mut_ptr(), vertices.len());
        // SAFETY: `fields` lent both at once, so they are disjoint in every vertex.
        Some(unsafe { (Self::at_offset(first, len, t), StreamMut::at_offset(first, len, u)) })
    }

    /// Three fields of every vertex; see [`Self::of_field`].
    pub fn of_three_fields<V, U: Copy, W: Copy>(
        vertices: &'a mut [V],
        fields: impl Fn(&mut V) -> (&mut T, &mut U, &mut W),
    ) -> Option<(Self, StreamMut<'a, U>, StreamMut<'a, W>)> {
        let [t, u, w] = common_offsets(vertices.iter_mut().map(|v| {
            let start = ptr::from_mut(v).addr();
            let (t, u, w) = fields(v);
            [offset_in::<V, T>(start, t), offset_in::<V, U>(start, u), offset_in::<V, W>(start, w)]
        }))?;
        let (first, len) = (vertices.as_mut_ptr(), vertices.len());
        // SAFETY: `fields` lent all three at once, so they are disjoint in every vertex.
        Some(unsafe {
            (
                Self::at_offset(first, len, t),
                StreamMut::at_offset(first, len, u),
                StreamMut::at_offset(first, len, w),
            )
        })
    }

    /// # Safety
    /// As for [`Stream::from_raw`]; the places are also disjoint, and nothing else reads them.
    pub(crate) const unsafe fn from_raw(first: *mut T, len: usize, stride: usize) -> Self {
        // SAFETY: the caller's promise.
        Self { view: unsafe { Stream::from_raw(first, len, stride) }, borrow: PhantomData }
    }

    /// # Safety
    /// As for [`Self::from_raw`], of the `T` at `offset` in each vertex.
    unsafe fn at_offset<V>(vertices: *mut V, len: usize, offset: usize) -> Self {
        // SAFETY: the caller's promise.
        Self { view: unsafe { Stream::at_offset(vertices, len, offset) }, borrow: PhantomData }
    }

    /// The number of elements.
    pub const fn len(&self) -> usize {
        self.view.len
    }

    /// Whether there is no element.
    pub const fn is_empty(&self) -> bool {
        self.view.len == 0
    }

    /// The same elements, to read.
    pub const fn as_stream(&self) -> Stream<'_, T> {
        self.view
    }

    /// The same elements for a shorter time, to hand to a call and use again after it.
    pub const fn reborrow(&mut self) -> StreamMut<'_, T> {
        StreamMut { view: self.view, borrow: PhantomData }
    }

    /// Writes the element at `index`. Past the end it does nothing.
    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        if index < self.len() {
            // SAFETY: the index is in range, and the element is ours alone.
            unsafe { self.view.address(index).write(value) }
        }
    }

    /// The elements before `index` and the rest, for two threads. `None` past the end.
    pub fn split_at(self, index: usize) -> Option<(Self, Self)> {
        let part = |range| Some(Self { view: self.view.slice(range)?, borrow: PhantomData });
        Some((part(0..index)?, part(index..self.len())?))
    }
}

/// The offset of `field` in the `V` at address `start`, if it lies inside it.
fn offset_in<V, T>(start: usize, field: &T) -> Option<usize> {
    let offset = ptr::from_ref(field).addr().checked_sub(start)?;
    (offset.checked_add(size_of::<T>())? <= size_of::<V>()).then_some(offset)
}

/// The field offsets that every vertex shares.
fn common_offsets<const N: usize>(
    mut vertices: impl Iterator<Item = [Option<usize>; N]>,
) -> Option<[usize; N]> {
    let first = vertices.next().unwrap_or([Some(0); N]);
    (!first.contains(&None) && vertices.all(|offsets| offsets == first))
        .then(|| first.map(Option::unwrap_or_default))
}

impl<T: Copy> Default for Stream<'_, T> {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl<T: Copy> Default for StreamMut<'_, T> {
    fn default() -> Self {
        Self::new(&mut [])
    }
}

impl<'a, T: Copy, S: AsRef<[T]> + ?Sized> From<&'a S> for Stream<'a, T> {
    fn from(elements: &'a S) -> Self {
        Self::new(elements.as_ref())
    }
}

impl<'a, T: Copy, S: AsMut<[T]> + ?Sized> From<&'a mut S> for StreamMut<'a, T> {
    fn from(elements: &'a mut S) -> Self {
        Self::new(elements.as_mut())
    }
}

impl<T> fmt::Debug for Stream<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("len", &self.len).field("stride", &self.stride).finish()
    }
}

impl<T> fmt::Debug for StreamMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view.fmt(f)
    }
}

#[cfg(feature = "defmt-1")]
impl<T> defmt::Format for Stream<'_, T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Stream {{ len: {}, stride: {} }}", self.len, self.stride);
    }
}

#[cfg(feature = "defmt-1")]
impl<T> defmt::Format for StreamMut<'_, T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.view.format(f);
    }
}
