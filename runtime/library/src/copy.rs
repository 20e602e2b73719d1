//! Copies and fills of one, two and three dimensions. Each checks its ranges against the known regions first.
#![allow(unsafe_code)]

use std::ptr;

use crate::check::copies::End;
use crate::error::{Error, Result, require};
use crate::memory::{self, Address};
use crate::properties::MAX_PITCH;
use crate::vendor::{Copy3d, Extent, PitchedPointer, Position};
use crate::{Dialect, check, device, registry};

/// Where the program says that one end of a copy is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Host,
    Device,
    Either,
}

/// `cudaMemcpyKind`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Direction(pub u32);

impl Direction {
    pub const HOST_TO_DEVICE: Self = Self(1);
    pub const DEVICE_TO_HOST: Self = Self(2);
    pub const DEVICE_TO_DEVICE: Self = Self(3);
    pub const EITHER: Self = Self(4);

    /// The destination's side, then the source's.
    fn sides(self) -> Result<(Side, Side)> {
        match self.0 {
            0 => Ok((Side::Host, Side::Host)),
            1 => Ok((Side::Device, Side::Host)),
            2 => Ok((Side::Host, Side::Device)),
            3 => Ok((Side::Device, Side::Device)),
            4 => Ok((Side::Either, Side::Either)),
            _ => Err(Error::InvalidDirection),
        }
    }

    /// HIP looks at the pointers, whatever direction the program names. A check holds the program to its word.
    pub fn as_read_by(self, dialect: Dialect) -> Self {
        if dialect == Dialect::Hip && self.0 < 4 && !check::is_on() { Self::EITHER } else { self }
    }
}

/// Rows of bytes, stacked into slices.
#[derive(Clone, Copy)]
pub struct Rows {
    start: Address,
    row_pitch: usize,
    slice_pitch: usize,
}

impl Rows {
    pub fn new(start: Address, row_pitch: usize) -> Self {
        Self { start, row_pitch, slice_pitch: 0 }
    }

    /// The box at `corner`, which may not reach past the end of a row or into the next slice.
    pub fn within(whole: PitchedPointer, corner: Position, extent: Extent) -> Result<Self> {
        require(whole.address != 0, Error::InvalidValue)?;
        let leaves_row = corner.x > 0 && corner.x.saturating_add(extent.width) > whole.pitch;
        let leaves_slice =
            (corner.z > 0 || extent.depth > 1) && corner.y.saturating_add(extent.height) > whole.height;
        require(extent.is_empty() || !(leaves_row || leaves_slice), Error::InvalidValue)?;
        let rows = Self {
            slice_pitch: whole.pitch.saturating_mul(whole.height),
            ..Self::new(whole.address, whole.pitch)
        };
        Ok(Self { start: whole.address.saturating_add(rows.offset(corner)), ..rows })
    }

    /// An offset too large to compute lies in no region.
    fn offset(self, at: Position) -> usize {
        at.x.saturating_add(at.y.saturating_mul(self.row_pitch))
            .saturating_add(at.z.saturating_mul(self.slice_pitch))
    }

    pub fn start(self) -> Address {
        self.start
    }

    /// The bytes from the start of the first row to the end of the last.
    pub fn span(self, extent: Extent) -> usize {
        self.offset(Position { x: extent.width, y: extent.height - 1, z: extent.depth - 1 })
    }

    fn check(self, extent: Extent, side: Side) -> Result {
        require(extent.width <= self.row_pitch, Error::InvalidPitch)?;
        require(extent.height == 1 || self.row_pitch <= MAX_PITCH as usize, Error::InvalidPitch)?;
        let size = self.span(extent);
        let fits = match memory::find(self.start) {
            Some(region) => region.holds(self.start, size),
            None => side != Side::Device && self.start != 0 && isize::try_from(size).is_ok(),
        };
        require(fits, Error::InvalidValue)
    }

    pub fn each(self, extent: Extent) -> impl Iterator<Item = *mut u8> {
        let positions =
            (0..extent.depth).flat_map(move |z| (0..extent.height).map(move |y| Position { x: 0, y, z }));
        positions.map(move |position| (self.start + self.offset(position)) as *mut u8)
    }
}

/// # Safety
/// An end that lies in no known region is the program's own memory, and is large enough.
pub unsafe fn rows(to: Rows, from: Rows, extent: Extent, direction: Direction) -> Result {
    device::require_healthy()?;
    let (to_side, from_side) = direction.sides()?;
    if extent.is_empty() {
        return Ok(());
    }
    let is_allowed = check::copies::allow(
        End { rows: to, side: to_side },
        Some(End { rows: from, side: from_side }),
        extent,
    );
    to.check(extent, to_side)?;
    from.check(extent, from_side)?;
    require(is_allowed, Error::InvalidValue)?;
    for (to, from) in to.each(extent).zip(from.each(extent)) {
        // SAFETY: each row has been checked, or the caller vouches for it.
        unsafe { ptr::copy(from, to, extent.width) };
    }
    Ok(())
}

/// # Safety
/// As for [`rows`].
pub unsafe fn bytes(to: Address, from: Address, size: usize, direction: Direction) -> Result {
    // SAFETY: the caller's promise is the same.
    unsafe { rows(Rows::new(to, size), Rows::new(from, size), Extent::flat(size, 1), direction) }
}

/// # Safety
/// As for [`rows`].
pub unsafe fn volume(copy: Option<&Copy3d>, dialect: Dialect) -> Result {
    let copy = copy.filter(|copy| copy.from_array == 0 && copy.to_array == 0).ok_or(Error::InvalidValue)?;
    let to = Rows::within(copy.to, copy.to_corner, copy.extent)?;
    let from = Rows::within(copy.from, copy.from_corner, copy.extent)?;
    // SAFETY: the caller's promise is the same.
    unsafe { rows(to, from, copy.extent, copy.direction.as_read_by(dialect)) }
}

/// # Safety
/// As for [`rows`].
pub unsafe fn to_symbol(
    symbol: Address,
    from: Address,
    size: usize,
    offset: usize,
    direction: Direction,
) -> Result {
    let to = symbol_range(symbol, offset, size, direction.sides()?.0)?;
    // SAFETY: the caller's promise is the same.
    unsafe { bytes(to, from, size, direction) }
}

/// # Safety
/// As for [`rows`].
pub unsafe fn from_symbol(
    to: Address,
    symbol: Address,
    size: usize,
    offset: usize,
    direction: Direction,
) -> Result {
    let from = symbol_range(symbol, offset, size, direction.sides()?.1)?;
    // SAFETY: the caller's promise is the same.
    unsafe { bytes(to, from, size, direction) }
}

fn symbol_range(symbol: Address, offset: usize, size: usize, side: Side) -> Result<Address> {
    let variable = registry::variable(symbol)?;
    require(side != Side::Host, Error::InvalidDirection)?;
    require(offset.saturating_add(size) <= variable.size, Error::InvalidValue)
        .inspect_err(|_| check::copies::overruns_variable(variable.address, offset, size))?;
    Ok(variable.address + offset)
}

pub fn fill(to: Rows, byte: i32, extent: Extent) -> Result {
    // SAFETY: the row lies in a known region.
    fill_rows(to, extent, |row| unsafe { row.write_bytes(byte as u8, extent.width) })
}

/// Fills memory with `count` copies of an integer.
pub fn repeat<T: Copy>(to: Address, value: T, count: usize) -> Result {
    let size = count.saturating_mul(size_of::<T>());
    fill_rows(Rows::new(to, size), Extent::flat(size, 1), |row| {
        for index in 0..count {
            // SAFETY: the row lies in a known region, and has room for them all.
            unsafe { row.cast::<T>().add(index).write_unaligned(value) };
        }
    })
}

fn fill_rows(to: Rows, extent: Extent, write: impl FnMut(*mut u8)) -> Result {
    device::require_healthy()?;
    if extent.is_empty() {
        return Ok(());
    }
    let is_allowed = check::copies::allow(End { rows: to, side: Side::Device }, None, extent);
    to.check(extent, Side::Device).and(require(is_allowed, Error::InvalidValue))?;
    to.each(extent).for_each(write);
    Ok(())
}
