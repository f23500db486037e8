//! Large zeroed arrays on huge pages. Tables that are read at random miss the TLB on ordinary pages, and Linux
//! often gives huge ones only on request.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// A slice that starts zeroed and takes memory only as it is touched. Its items are never dropped.
pub struct HugePages<T> {
    /// Points into `_map`, whose pages do not move with it.
    first: *mut T,
    length: usize,
    _map: MmapMut,
    _items: PhantomData<T>,
}

// SAFETY: the slice is owned, as in a `Box<[T]>`.
unsafe impl<T: Send> Send for HugePages<T> {}
// SAFETY: a shared reference gives out only shared references to the items.
unsafe impl<T: Sync> Sync for HugePages<T> {}

impl<T: Zeroable> HugePages<T> {
    /// Maps `length` items.
    pub fn zeroed(length: usize) -> io::Result<Self> {
        let bytes = length.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(2 * HUGE_PAGE));
        let mut map = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        let padding = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Self { first: map[padding..].as_mut_ptr().cast(), length, _map: map, _items: PhantomData })
    }
}

impl<T> Deref for HugePages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map holds `length` items from `first`, which is aligned to a huge page, and zero is a valid `T`.
        unsafe { std::slice::from_raw_parts(self.first, self.length) }
    }
}

impl<T> DerefMut for HugePages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes this the only reference.
        unsafe { std::slice::from_raw_parts_mut(self.first, self.length) }
    }
}
