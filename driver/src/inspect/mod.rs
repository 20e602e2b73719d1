//! `chevronc inspect`: lists the device images in a file, or extracts one.

mod cpu_image;
mod descriptors;
mod host_file;
mod memory;

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;

use chevronc_abi::{CPU_TARGET, CpuImage, Entry, EntryKind, Format, Property, Value};
use clap::Args;

use crate::failure::Failure;
use crate::image::{self, DeviceImage};
use crate::output::{self, Destination};
use crate::{flags, names};

const HELP: &str = include_str!("help.txt");

#[derive(Args, Debug)]
pub struct InspectFlags {
    /// A program, a library, an object or an image
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Write image N to the file that -o names
    #[arg(long, value_name = "N", requires = "output")]
    extract: Option<usize>,
    /// Where the image goes
    #[arg(short = 'o', value_name = "OUT", requires = "extract")]
    output: Option<PathBuf>,
}

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, _) = flags::parse::<InspectFlags>(arguments, HELP)?;
    let (bytes, name) = (image::read_file(&flags.file)?, flags.file.display());
    let images = match &bytes {
        bytes if host_file::starts(bytes) => host_file::images(bytes),
        bytes if CpuImage::is_in(bytes) => cpu_image::images(bytes),
        bytes => image::read(bytes),
    };
    let images = images.map_err(|damage| Failure::error(format!("'{name}' {damage}")))?;
    match flags.extract.zip(flags.output) {
        None if images.is_empty() => output::to_standard_output(b"no device images\n"),
        None => output::to_standard_output(listing(&images).as_bytes()),
        Some((_, output)) if output.canonicalize().ok() == flags.file.canonicalize().ok() => {
            Err(Failure::usage(format!("the output would overwrite '{name}'")))
        }
        Some((number, output)) => match images.get(number) {
            None => Err(Failure::usage(format!("'{name}' has no image {number}"))
                .with_help("leave out --extract to see the images and their numbers")),
            Some(image) if image.format == Format::Linked => Err(Failure::error(format!(
                "image {number} is linked into the host's code, and has no bytes of its own"
            ))),
            Some(image) => Destination::named(&output).write(&image.bytes),
        },
    }
}

fn listing(images: &[DeviceImage]) -> String {
    let mut text = String::new();
    for (number, image) in images.iter().enumerate() {
        let _ = writeln!(text, "image {number}: {}, {}", image.target.to_string_lossy(), form(image));
        // A kernel's properties tell of its vector entry, and the host cannot ask for a function.
        let listed = image
            .entries
            .iter()
            .filter(|entry| !matches!(entry.kind, EntryKind::VectorKernel | EntryKind::Function));
        for entry in listed.filter(|entry| !entry.name.as_bytes().starts_with(b"__chevronc_")) {
            let _ = writeln!(text, "  {}", title(entry));
            let sets = image.property_sets.iter().filter(|set| set.name == entry.name);
            for property in sets.flat_map(|set| &set.properties) {
                let _ = writeln!(text, "    {}: {}", property.name.to_string_lossy(), value(property));
            }
        }
    }
    text
}

fn form(image: &DeviceImage) -> String {
    let format = match image.format {
        Format::Linked => return "linked into the host's code".to_owned(),
        Format::Native if image.target.as_bytes().starts_with(b"sm_") => "cubin",
        Format::Native if *image.target == *CPU_TARGET => "module",
        Format::Native => "code object",
        Format::SpirV => "SPIR-V",
        Format::Bitcode => "bitcode",
        Format::Ptx => "PTX",
    };
    format!("{format}, {} bytes", image.bytes.len())
}

fn title(entry: &Entry<()>) -> String {
    let symbol = entry.name.to_string_lossy();
    let name = names::full(&symbol);
    let name = if name == symbol { name } else { format!("{name} [{symbol}]") };
    match entry.kind {
        EntryKind::Kernel | EntryKind::VectorKernel => format!("kernel {name}"),
        EntryKind::Function => format!("function {name}"),
        EntryKind::Variable => format!("variable {name}, {} bytes", entry.size),
        EntryKind::ManagedVariable => format!("managed variable {name}, {} bytes", entry.size),
    }
}

fn value(property: &Property) -> String {
    let items: Vec<String> = match (&property.value, property.name.as_bytes()) {
        (Value::Integer(integer), _) => return integer.to_string(),
        (Value::Bytes(bytes), b"parameters") => {
            let words = bytes.as_chunks().0.as_chunks().0.iter().map(|pair| pair.map(u32::from_le_bytes));
            words.map(|[size, alignment]| format!("{size} bytes aligned to {alignment}")).collect()
        }
        (Value::Bytes(bytes), _) => bytes.iter().map(u8::to_string).collect(),
    };
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
