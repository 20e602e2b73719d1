//! What a running program asks of the compiler, and the answer.
//!
//! The runtime starts `chevronc -rtc` with a [`Request`] on its standard input. The compiler writes a [`Reply`] to its
//! standard output, and the log to its standard error. A built program may outlive the compiler that built it, so a
//! request opens with a version.

use std::ffi::CString;

use crate::wire::{Reader, Writer};

pub const COMMAND: &str = "-rtc";
const VERSION: u64 = 1;

/// Opens [`COMPILER_FIELD_SIZE`] bytes of the runtime, in the rest of which a link writes the compiler's path.
pub const COMPILER_FIELD_MARK: &[u8] = b"chevronc was at: ";
pub const COMPILER_FIELD_SIZE: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub interface: Interface,
    pub product: Product,
    pub source: File,
    pub headers: Vec<File>,
    pub name_expressions: Vec<CString>,
    pub options: Vec<CString>,
    /// Of the GPU that the program's device plays, or nothing.
    pub architecture: String,
    pub warp_size: u32,
    /// The program was compiled for `--check`.
    pub adds_checks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    Nvrtc,
    Hiprtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// An image for the CPU, unless an option asks for a GPU's.
    Module,
    /// These two are for the GPU that the options name, and are empty if those name none that has such code.
    Ptx,
    Cubin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: CString,
    pub text: CString,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Compiled(Compiled),
    InvalidOption,
    Failed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compiled {
    pub image: Vec<u8>,
    /// One for each name expression.
    pub lowered_names: Vec<CString>,
    /// Whether the options name one of NVIDIA's GPUs.
    pub has_ptx: bool,
}

impl Request {
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.number(VERSION);
        writer.number(self.interface as u64);
        writer.number(self.product as u64);
        write_file(&mut writer, &self.source);
        writer.list(&self.headers, write_file);
        writer.strings(&self.name_expressions);
        writer.strings(&self.options);
        writer.bytes(self.architecture.as_bytes());
        writer.number(self.warp_size.into());
        writer.number(self.adds_checks.into());
        writer.0
    }

    /// `None` for anything but a request of this version.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        reader.number().filter(|&version| version == VERSION)?;
        Some(Self {
            interface: reader.choice(&[Interface::Nvrtc, Interface::Hiprtc])?,
            product: reader.choice(&[Product::Module, Product::Ptx, Product::Cubin])?,
            source: read_file(&mut reader)?,
            headers: reader.list(read_file)?,
            name_expressions: reader.list(Reader::string)?,
            options: reader.list(Reader::string)?,
            architecture: reader.text()?,
            warp_size: reader.number()?.try_into().ok()?,
            adds_checks: reader.number()? != 0,
        })
    }
}

fn write_file(writer: &mut Writer, file: &File) {
    writer.bytes(file.name.as_bytes());
    writer.bytes(file.text.as_bytes());
}

fn read_file(reader: &mut Reader) -> Option<File> {
    Some(File { name: reader.string()?, text: reader.string()? })
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        match self {
            Self::Compiled(compiled) => {
                writer.number(0);
                writer.bytes(&compiled.image);
                writer.strings(&compiled.lowered_names);
                writer.number(compiled.has_ptx.into());
            }
            Self::InvalidOption => writer.number(1),
            Self::Failed => writer.number(2),
        }
        writer.0
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        match reader.number()? {
            0 => Some(Self::Compiled(Compiled {
                image: reader.bytes()?.to_vec(),
                lowered_names: reader.list(Reader::string)?,
                has_ptx: reader.number()? != 0,
            })),
            1 => Some(Self::InvalidOption),
            2 => Some(Self::Failed),
            _ => None,
        }
    }
}
