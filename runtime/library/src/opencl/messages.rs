//! Acts on what a kernel has sent to the host: text to print, failed assertions and traps.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::CString;

use chevronc_abi::opencl::{ASSERTION_MESSAGE, MOST_PARTS, PRINTF_MESSAGE, Part};

use crate::kernel::output::{self, Place};
use crate::kernel::report::{self, Thread};
use crate::kernel::{Kernel, printf};
use crate::vendor::Dim3;

enum Item {
    Number(u64),
    Text(CString),
}

/// # Safety
/// The arguments of each `printf` match its format.
pub unsafe fn deliver(kernel: &Kernel, block_size: Dim3, parts: &[Part], has_overflowed: bool) {
    if has_overflowed {
        let (name, mebibytes) = (kernel.name(), (MOST_PARTS * size_of::<Part>()) >> 20);
        report::fault(format_args!("the kernel '{name}' printed more than its {mebibytes} MiB buffer holds"));
    }
    let launch = output::number_launch();
    for message in messages(parts) {
        let [Item::Number(kind), Item::Number(block), Item::Number(thread), items @ ..] = &message[..] else {
            continue;
        };
        let (block, thread) = (index(*block), thread_index(block_size, *thread));
        let sender = Thread { kernel, block, thread };
        match (*kind, items) {
            (PRINTF_MESSAGE, [Item::Text(format), arguments @ ..]) => {
                let slots: Vec<u64> = arguments.iter().map(Item::as_argument).collect();
                // SAFETY: the caller vouches for the arguments.
                let text = unsafe { printf::format_slots(format.as_bytes(), &slots) };
                output::hold(Place { launch, block: [block[2], block[1], block[0]] }, &text);
            }
            (PRINTF_MESSAGE, _) => {}
            (ASSERTION_MESSAGE, [Item::Text(condition), Item::Text(file), Item::Number(line)]) => {
                return report::failed_assertion_in(&sender, condition, file, *line as u32);
            }
            _ => report::fault(format_args!("{sender}reached a trap")),
        }
    }
}

impl Item {
    fn as_argument(&self) -> u64 {
        match self {
            Item::Number(number) => *number,
            Item::Text(text) => text.as_ptr() as u64,
        }
    }
}

/// The parts of different threads' messages come mixed.
fn messages(parts: &[Part]) -> impl Iterator<Item = Vec<Item>> {
    let mut messages = BTreeMap::<u32, (Vec<Item>, Vec<u8>)>::new();
    for part in parts {
        let (items, text) = messages.entry(part.message).or_default();
        if part.is_text == 0 {
            items.push(Item::Number(part.value));
            continue;
        }
        let characters = part.value.to_le_bytes();
        text.extend(characters.iter().take_while(|&&character| character != 0));
        if characters.contains(&0) {
            items.push(Item::Text(CString::new(std::mem::take(text)).expect("the zero was left out")));
        }
    }
    messages.into_values().map(|(items, _)| items)
}

fn index(packed: u64) -> [u32; 3] {
    [packed as u32, (packed >> 32) as u16 as u32, (packed >> 48) as u32]
}

/// A block may have been launched as one row.
fn thread_index(block_size: Dim3, packed: u64) -> [u32; 3] {
    match index(packed) {
        [position, 0, 0] => block_size.index_of(position.into()),
        index => index,
    }
}
