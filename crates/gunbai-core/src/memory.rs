//! The memory of hash tables: zeroed cache lines that threads share, from a system that may refuse them.

use std::sync::atomic::AtomicU64;

/// Starts to load the cache line at `address`.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that reads nothing, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Eight words that a processor loads together.
#[derive(Default)]
#[repr(C, align(64))]
pub struct CacheLine(pub [AtomicU64; 8]);

/// A mapping, which the system zeroes only as it is touched and can back with large pages.
#[cfg(not(target_family = "wasm"))]
pub struct Memory(memmap2::MmapMut);

#[cfg(not(target_family = "wasm"))]
impl Memory {
    /// So many lines of zeros, unless the system refuses them.
    pub fn zeroed(lines: usize) -> Option<Memory> {
        let mapping = memmap2::MmapMut::map_anon(lines.checked_mul(size_of::<CacheLine>())?).ok()?;
        // Large pages save a page walk at nearly every probe. The table works without them.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        Some(Memory(mapping))
    }

    /// Makes every word zero again.
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// The content.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn lines(&self) -> &[CacheLine] {
        // SAFETY: the mapping is writable and aligned to a page, any bits are valid atomics, and while
        // it is shared it is reached only through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / size_of::<CacheLine>()) }
    }
}

/// A browser has no mappings.
#[cfg(target_family = "wasm")]
pub struct Memory(Vec<CacheLine>);

#[cfg(target_family = "wasm")]
impl Memory {
    /// So many lines of zeros, unless the system refuses them.
    pub fn zeroed(lines: usize) -> Option<Memory> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(lines).ok()?;
        memory.resize_with(lines, CacheLine::default);
        Some(Memory(memory))
    }

    /// Makes every word zero again.
    pub fn clear(&mut self) {
        self.0.fill_with(CacheLine::default);
    }

    /// The content.
    #[inline(always)]
    pub fn lines(&self) -> &[CacheLine] {
        &self.0
    }
}
