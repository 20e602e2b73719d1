//! Reads a single image for its target, kernels and variables: PTX, a cubin, a code object or SPIR-V.

use chevronc_abi::spirv::{self, SpirvError};
use chevronc_abi::{Entry, EntryKind, Format, Property, PropertySet, Value};
use object::read::elf::{ElfFile64, ElfSymbol64};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind};
use regex_lite::Regex;

use super::{CUT_SHORT, Damage, DeviceImage, c_string, number};

type Elf<'a> = ElfFile64<'a, LittleEndian>;

const FOREIGN: &str = "is not a device image, nor an object or a program that could hold one";
const EM_CUDA: u64 = 190;
const EM_AMDGPU: u64 = 224;
const MACHINE_OFFSET: u64 = 18;
const ABI_VERSION_OFFSET: u64 = 8;
const FLAGS_OFFSET: u64 = 48;
const OTHER_IS_CUDA_KERNEL: u8 = 0x10;
/// From this version of a cubin's ABI on, the capability is the second byte of the flags.
const FIRST_ABI_WITH_MOVED_CAPABILITY: u64 = 8;
/// Before that version, this flag marks a cubin for `sm_90a`.
const ACCELERATED_FLAG: u64 = 0x800;
/// The first fields of an AMD kernel's descriptor, each of four bytes.
const DESCRIPTOR_FIELDS: [&str; 3] = ["shared_size", "stack_size", "argument_bytes"];

pub fn read(bytes: &[u8]) -> Result<DeviceImage, Damage> {
    if bytes.starts_with(&spirv::MAGIC) {
        return read_spirv(bytes);
    }
    if !bytes.starts_with(b"\x7fELF") {
        return read_ptx(bytes);
    }
    let elf = Elf::parse(bytes).map_err(|_| format!("{CUT_SHORT} or damaged"))?;
    match number(bytes, MACHINE_OFFSET, 2)? {
        EM_CUDA => read_cubin(&elf),
        EM_AMDGPU => read_code_object(&elf),
        _ => Err("is not a device image".to_owned()),
    }
}

fn read_spirv(bytes: &[u8]) -> Result<DeviceImage, Damage> {
    let damage = |error| match error {
        SpirvError::Ragged(_) | SpirvError::Truncated => CUT_SHORT.to_owned(),
        other => format!("cannot be read: {other}"),
    };
    let mut image = spirv::describe(bytes).map_err(damage)?;
    if image.entries.is_empty() {
        let module = spirv::Module::read(bytes).map_err(damage)?;
        module.entry_points().for_each(|name| add_kernel(&mut image, &name, []));
    }
    Ok(image)
}

fn read_ptx(bytes: &[u8]) -> Result<DeviceImage, Damage> {
    let text = str::from_utf8(bytes).map_err(|_| FOREIGN)?.trim_end_matches('\0');
    let code = pattern(r#"//.*|"[^"\n]*""#).replace_all(text, "");
    let target = pattern(r"^\s*\.version\s+\S+\s+\.target\s+(\w+)").captures(&code).ok_or(FOREIGN)?;
    let is_whole = code.matches('{').count() == code.matches('}').count() && text.ends_with('\n');
    if !is_whole {
        return Err(CUT_SHORT.to_owned());
    }
    let mut image = DeviceImage::bare(c_string(&target[1]), Format::Ptx, text.into());
    let launch_bound = pattern(r"\.maxntid\s+(\d+)");
    for kernel in pattern(r"\.entry\s+([\w$]+)([^{]*)").captures_iter(&code) {
        let bound = launch_bound.captures(&kernel[2]).and_then(|bound| bound[1].parse().ok());
        let parameters = ("parameter_count", kernel[2].matches(".param ").count() as u64);
        add_kernel(
            &mut image,
            &kernel[1],
            [parameters].into_iter().chain(bound.map(|bound| ("max_threads", bound))),
        );
    }
    let variable =
        pattern(r"(?m)^\.visible \.(?:global|const) \.align \d+ \.[a-z](\d+) ([\w$]+)(?:\[(\d+)\])?");
    for variable in variable.captures_iter(&code) {
        let factor =
            |group| variable.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(1_u64);
        add_variable(&mut image, &variable[2], (factor(1) / 8).saturating_mul(factor(3)));
    }
    Ok(image)
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

pub fn ptx_version(ptx: &[u8]) -> (u64, u64) {
    let text = String::from_utf8_lossy(ptx);
    let version = pattern(r"\.version\s+(\d+)\.(\d+)").captures(&text);
    version.map_or((0, 0), |version| (version[1].parse().unwrap_or(0), version[2].parse().unwrap_or(0)))
}

pub fn cubin_version(cubin: &[u8]) -> (u64, u64) {
    (1, number(cubin, ABI_VERSION_OFFSET, 1).unwrap_or(0))
}

fn read_cubin(elf: &Elf) -> Result<DeviceImage, Damage> {
    let has_moved = cubin_version(elf.data()).1 >= FIRST_ABI_WITH_MOVED_CAPABILITY;
    let capability = number(elf.data(), FLAGS_OFFSET + u64::from(has_moved), 1)?;
    let suffix = match has_moved {
        true => assembled_suffix(elf),
        false if number(elf.data(), FLAGS_OFFSET, 4)? & ACCELERATED_FLAG != 0 => "a".to_owned(),
        false => String::new(),
    };
    let mut image =
        DeviceImage::bare(c_string(format!("sm_{capability}{suffix}")), Format::Native, elf.data().into());
    for symbol in elf.symbols() {
        let name = symbol.name().unwrap_or_default();
        if symbol.kind() == SymbolKind::Text && other_byte(&symbol) & OTHER_IS_CUDA_KERNEL != 0 {
            let size_of =
                |prefix| elf.section_by_name(&format!("{prefix}.{name}")).map_or(0, |section| section.size());
            add_kernel(
                &mut image,
                name,
                [("shared_size", size_of(".nv.shared")), ("code_size", size_of(".text"))],
            );
        } else if symbol.kind() == SymbolKind::Data && symbol.is_global() && symbol.size() > 0 {
            add_variable(&mut image, name, symbol.size());
        }
    }
    Ok(image)
}

/// The letter of `sm_90a` or `sm_100f`, which only the note with the options of `ptxas` tells in full.
fn assembled_suffix(cubin: &Elf) -> String {
    let note = String::from_utf8_lossy(section(cubin, ".note.nv.tkinfo"));
    pattern(r"-arch sm_\d+([af])").captures(&note).map(|found| found[1].to_owned()).unwrap_or_default()
}

/// What a cubin that can be finished for a later GPU needs of that GPU. From `sm_100` on, each is of this kind.
pub fn cubin_requirements(cubin: &[u8]) -> Option<&[u8]> {
    let elf = Elf::parse(cubin).ok()?;
    let is_unfinished = elf.sections().any(|it| it.name().is_ok_and(|name| name.starts_with(".nv.merc")));
    is_unfinished.then(|| section(&elf, ".nv.compat"))
}

/// Empty if there is none.
fn section<'a>(elf: &Elf<'a>, name: &str) -> &'a [u8] {
    elf.section_by_name(name).and_then(|section| section.data().ok()).unwrap_or_default()
}

/// Nothing for another kind of image.
pub fn code_object_version(image: &DeviceImage) -> Option<u32> {
    let is_code_object =
        image.format == Format::Native && number(&image.bytes, MACHINE_OFFSET, 2) == Ok(EM_AMDGPU);
    // The ABI's versions count from that of version 2.
    number(&image.bytes, ABI_VERSION_OFFSET, 1)
        .ok()
        .filter(|_| is_code_object)
        .map(|version| version as u32 + 2)
}

fn other_byte(symbol: &ElfSymbol64<LittleEndian>) -> u8 {
    symbol.elf_symbol().st_other
}

fn read_code_object(elf: &Elf) -> Result<DeviceImage, Damage> {
    let mut image = DeviceImage::bare(c_string(amd_processor(elf)), Format::Native, elf.data().into());
    for symbol in elf.symbols().filter(|symbol| symbol.is_global() && symbol.kind() == SymbolKind::Data) {
        let name = symbol.name().unwrap_or_default();
        let Some(kernel) = name.strip_suffix(".kd") else {
            add_variable(&mut image, name, symbol.size());
            continue;
        };
        let section = symbol.section_index().and_then(|index| elf.section_by_index(index).ok());
        let descriptor =
            section.and_then(|section| section.data_range(symbol.address(), symbol.size()).ok()?);
        let field =
            |(index, name): (u64, _)| Ok((name, number(descriptor.unwrap_or_default(), 4 * index, 4)?));
        let fields: Result<Vec<_>, Damage> = (0..).zip(DESCRIPTOR_FIELDS).map(field).collect();
        add_kernel(&mut image, kernel, fields?);
    }
    Ok(image)
}

/// The metadata note spells out the target, where the header has only a number.
fn amd_processor(elf: &Elf) -> String {
    let note = String::from_utf8_lossy(section(elf, ".note"));
    let target = pattern(r"amdgcn-amd-amdhsa--(gfx[\w:+-]+)").captures(&note);
    target.map_or_else(|| "amdgcn".to_owned(), |target| target[1].to_owned())
}

fn add_kernel<'a>(image: &mut DeviceImage, name: &str, properties: impl IntoIterator<Item = (&'a str, u64)>) {
    let property =
        |(name, value): (&str, u64)| Property { name: c_string(name), value: Value::Integer(value as u32) };
    let properties = properties.into_iter().map(property).collect();
    image.entries.push(Entry { address: (), name: c_string(name), size: 0, kind: EntryKind::Kernel });
    image.property_sets.push(PropertySet { name: c_string(name), properties });
}

/// HIP's marker of a unit is none of the program's variables.
fn add_variable(image: &mut DeviceImage, name: &str, size: u64) {
    if name.starts_with("__hip_cuid_") {
        return;
    }
    image.entries.push(Entry { address: (), name: c_string(name), size, kind: EntryKind::Variable });
}
