//! SPIR-V modules as words, and the notes by which ours describe their own kernels and variables.
//!
//! The notes make a bare image enough to launch from. Each is an `OpString` that nothing refers to:
//!
//! ```text
//! chevronc variable SIZE NAME          chevronc kernel 0 NAME
//! chevronc managed SIZE NAME           chevronc integer VALUE NAME     a property of the latest kernel
//!                                      chevronc bytes HEX NAME
//! ```

use std::collections::HashMap;
use std::ffi::CString;

use crate::{Binary, Entry, EntryKind, Format, Property, PropertySet, Value, opencl};

pub const MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();

const HEADER_WORDS: usize = 5;
/// The word of the header that is greater than every id.
const BOUND: usize = 3;
const NOTE_PREFIX: &str = "chevronc ";
const ENTRY_KINDS: [(&str, EntryKind); 3] = [
    ("kernel", EntryKind::Kernel),
    ("variable", EntryKind::Variable),
    ("managed", EntryKind::ManagedVariable),
];

const OP_STRING: u16 = 7;
const OP_MEMORY_MODEL: u16 = 14;
const OP_ENTRY_POINT: u16 = 15;
const OP_FUNCTION_END: u16 = 56;
/// `OpExtension`, `OpExtInstImport`, `OpMemoryModel`, `OpEntryPoint`, `OpExecutionMode`, `OpCapability` and
/// `OpExecutionModeId`
const BEFORE_STRINGS: [u16; 7] = [10, 11, OP_MEMORY_MODEL, OP_ENTRY_POINT, 16, 17, 331];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpirvError {
    #[error("the SPIR-V image has {0} bytes, which is not a whole number of 4-byte words")]
    Ragged(usize),
    #[error("the image is not SPIR-V")]
    Foreign,
    #[error("the SPIR-V image is cut short")]
    Truncated,
    #[error("the SPIR-V image has a damaged note, '{0}'")]
    Note(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: u16,
    pub operands: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    header: [u32; HEADER_WORDS],
    pub instructions: Vec<Instruction>,
}

impl Module {
    pub fn read(bytes: &[u8]) -> Result<Module, SpirvError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(SpirvError::Foreign);
        }
        let (words, []) = bytes.as_chunks() else { return Err(SpirvError::Ragged(bytes.len())) };
        let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
        let (&header, mut rest) = words.split_first_chunk().ok_or(SpirvError::Truncated)?;
        let mut instructions = Vec::new();
        while let Some(&first) = rest.first() {
            let length = (first >> 16) as usize;
            let operands = rest.get(1..length).ok_or(SpirvError::Truncated)?;
            instructions.push(Instruction { opcode: first as u16, operands: operands.to_vec() });
            rest = &rest[length..];
        }
        let module = Module { header, instructions };
        if module.is_whole() { Ok(module) } else { Err(SpirvError::Truncated) }
    }

    /// A module states no length, but its functions come last.
    fn is_whole(&self) -> bool {
        let ends_in_function = self.instructions.last().is_some_and(|last| last.opcode == OP_FUNCTION_END);
        self.all(OP_MEMORY_MODEL).count() == 1 && (ends_in_function || self.entry_points().next().is_none())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words = self.header.to_vec();
        for Instruction { opcode, operands } in &self.instructions {
            words.push((operands.len() as u32 + 1) << 16 | u32::from(*opcode));
            words.extend(operands);
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    pub fn entry_points(&self) -> impl Iterator<Item = String> {
        self.all(OP_ENTRY_POINT).map(|operands| literal(operands.get(2..).unwrap_or_default()))
    }

    fn all(&self, opcode: u16) -> impl Iterator<Item = &[u32]> {
        self.instructions.iter().filter(move |it| it.opcode == opcode).map(|it| &it.operands[..])
    }

    pub fn add_notes(&mut self, entries: &[Entry<()>], property_sets: &[PropertySet]) {
        let mut notes = Vec::new();
        for entry in entries {
            let (kind, _) = ENTRY_KINDS[entry.kind as usize];
            notes.push(format!("{kind} {} {}", entry.size, entry.name.to_string_lossy()));
            let sets = property_sets.iter().filter(|set| set.name == entry.name);
            notes.extend(sets.flat_map(|set| &set.properties).map(property_note));
        }
        let strings: Vec<_> = notes.iter().map(|note| self.string(&format!("{NOTE_PREFIX}{note}"))).collect();
        self.insert_strings(strings);
    }

    /// Returns the string's id.
    pub fn add_string(&mut self, text: &str) -> u32 {
        let string = self.string(text);
        let id = string.operands[0];
        self.insert_strings([string]);
        id
    }

    /// The text that each instruction of this kind, an `OpString` or an `OpName`, gives to an id.
    pub fn texts(&self, opcode: u16) -> HashMap<u32, String> {
        self.all(opcode).filter_map(<[u32]>::split_first).map(|(&id, words)| (id, literal(words))).collect()
    }

    pub fn new_id(&mut self) -> u32 {
        self.header[BOUND] += 1;
        self.header[BOUND] - 1
    }

    fn insert_strings(&mut self, strings: impl IntoIterator<Item = Instruction>) {
        let place = self.instructions.iter().take_while(|it| BEFORE_STRINGS.contains(&it.opcode)).count();
        self.instructions.splice(place..place, strings);
    }

    fn string(&mut self, text: &str) -> Instruction {
        let id = self.new_id();
        let mut bytes = text.as_bytes().to_vec();
        bytes.resize((text.len() + 1).next_multiple_of(4), 0);
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        Instruction { opcode: OP_STRING, operands: std::iter::once(id).chain(words).collect() }
    }
}

/// A bare image with what its notes say. Another compiler's has no entries.
pub fn describe(bytes: &[u8]) -> Result<Binary<()>, SpirvError> {
    let mut binary = Binary::bare(opencl::TARGET.to_owned(), Format::SpirV, bytes.to_vec());
    let module = Module::read(bytes)?;
    for text in module.all(OP_STRING).map(|operands| literal(operands.get(1..).unwrap_or_default())) {
        if let Some(note) = text.strip_prefix(NOTE_PREFIX) {
            read_note(note, &mut binary).ok_or_else(|| SpirvError::Note(text.clone()))?;
        }
    }
    Ok(binary)
}

fn property_note(property: &Property) -> String {
    let name = property.name.to_string_lossy();
    match &property.value {
        Value::Integer(integer) => format!("integer {integer} {name}"),
        Value::Bytes(bytes) => {
            format!("bytes {} {name}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
        }
    }
}

fn read_note(note: &str, binary: &mut Binary<()>) -> Option<()> {
    let (kind, rest) = note.split_once(' ')?;
    let (value, name) = rest.split_once(' ')?;
    let name = CString::new(name).ok()?;
    if let Some(&(_, kind)) = ENTRY_KINDS.iter().find(|(word, _)| *word == kind) {
        if kind == EntryKind::Kernel {
            binary.property_sets.push(PropertySet { name: name.clone(), properties: Vec::new() });
        }
        binary.entries.push(Entry { address: (), name, size: value.parse().ok()?, kind });
        return Some(());
    }
    let byte = |start| u8::from_str_radix(value.get(start..start + 2)?, 16).ok();
    let value = match kind {
        "integer" => Value::Integer(value.parse().ok()?),
        "bytes" => Value::Bytes((0..value.len()).step_by(2).map(byte).collect::<Option<_>>()?),
        _ => return None,
    };
    binary.property_sets.last_mut()?.properties.push(Property { name, value });
    Some(())
}

fn literal(words: &[u32]) -> String {
    let bytes: Vec<u8> =
        words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}
