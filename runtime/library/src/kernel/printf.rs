//! Formats a kernel's `printf`, whose arguments come packed in one buffer, each at its natural alignment.
//!
//! The C library formats each conversion, so the text is exactly the host's.
#![allow(unsafe_code)]

use std::ffi::c_char;

struct Arguments {
    start: *const u8,
    offset: usize,
    /// The least room that an argument takes.
    slot: usize,
    count: i32,
}

impl Arguments {
    /// # Safety
    /// The next argument is a `T`.
    unsafe fn next<T>(&mut self) -> T {
        let offset = self.offset.next_multiple_of(size_of::<T>().max(self.slot));
        self.offset = offset + size_of::<T>();
        self.count += 1;
        // SAFETY: the caller vouches for the argument.
        unsafe { self.start.add(offset).cast::<T>().read_unaligned() }
    }
}

/// Returns the text, and how many arguments it took.
///
/// # Safety
/// The arguments match the format.
pub unsafe fn format(format: &[u8], arguments: *const u8) -> (Vec<u8>, i32) {
    // SAFETY: the caller's promise is the same.
    unsafe { format_from(format, Arguments { start: arguments, offset: 0, slot: 1, count: 0 }) }
}

/// Formats arguments that have each been widened to 64 bits.
///
/// # Safety
/// The arguments match the format.
pub unsafe fn format_slots(format: &[u8], slots: &[u64]) -> Vec<u8> {
    let start = if slots.is_empty() { std::ptr::null() } else { slots.as_ptr().cast() };
    // SAFETY: the caller's promise is the same.
    unsafe { format_from(format, Arguments { start, offset: 0, slot: size_of::<u64>(), count: 0 }).0 }
}

/// # Safety
/// The arguments match the format.
unsafe fn format_from(mut format: &[u8], mut arguments: Arguments) -> (Vec<u8>, i32) {
    let mut text = Vec::new();
    while let Some(start) = format.iter().position(|&byte| byte == b'%') {
        let Some(length) =
            format[start + 1..].iter().position(|byte| !b"-+ #'0123456789.*hljztL".contains(byte))
        else {
            break;
        };
        text.extend_from_slice(&format[..start]);
        let (conversion, rest) = format[start..].split_at(length + 2);
        // SAFETY: the caller vouches for the arguments.
        unsafe { convert(conversion, &mut arguments, &mut text) };
        format = rest;
    }
    text.extend_from_slice(format);
    (text, arguments.count)
}

/// Appends one conversion, such as `%-8.3f`. One that a GPU does not know is printed as it is written.
///
/// # Safety
/// The next arguments match the conversion.
unsafe fn convert(conversion: &[u8], arguments: &mut Arguments, text: &mut Vec<u8>) {
    let letter = conversion[conversion.len() - 1];
    if letter == b'%' {
        return text.push(b'%');
    }
    if arguments.start.is_null() || !b"cdiouxXaAeEfFgGsp".contains(&letter) {
        return text.extend_from_slice(conversion);
    }
    // SAFETY: each argument is read, and passed on, with the type that the conversion gives it.
    unsafe {
        let plain = without_stars(conversion, arguments);
        let plain: *const c_char = plain.as_ptr().cast();
        if b"aAeEfFgG".contains(&letter) {
            let value: f64 = arguments.next();
            append(text, |to, room| libc::snprintf(to, room, plain, value));
        } else if conversion.iter().any(|byte| b"ljztLsp".contains(byte)) {
            let value: u64 = arguments.next();
            append(text, |to, room| libc::snprintf(to, room, plain, value));
        } else {
            let value: u32 = arguments.next();
            append(text, |to, room| libc::snprintf(to, room, plain, value));
        }
    }
}

/// The conversion as a C string, with the arguments for its width and precision written in.
///
/// # Safety
/// There is an `int` among the next arguments for each `*`.
unsafe fn without_stars(conversion: &[u8], arguments: &mut Arguments) -> Vec<u8> {
    let mut plain = Vec::new();
    for &byte in conversion {
        match byte {
            b'*' => {
                // SAFETY: the caller vouches for the argument.
                let number: i32 = unsafe { arguments.next() };
                // A negative precision counts as none.
                if plain.pop_if(|last| *last == b'.' && number < 0).is_none() {
                    plain.extend_from_slice(number.to_string().as_bytes());
                }
            }
            // A device has no `long double`, and `l` also means 64 bits for an integer.
            b'L' => plain.push(b'l'),
            _ => plain.push(byte),
        }
    }
    plain.push(0);
    plain
}

/// Appends what `print` writes, given a function that behaves as `snprintf` does.
fn append(text: &mut Vec<u8>, print: impl Fn(*mut c_char, usize) -> i32) {
    let start = text.len();
    let mut room = 64;
    loop {
        text.resize(start + room, 0);
        let length = print(text[start..].as_mut_ptr().cast(), room).max(0) as usize;
        if length < room {
            return text.truncate(start + length);
        }
        room = length + 1;
    }
}
