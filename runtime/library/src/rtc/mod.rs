//! The programs of NVRTC and hipRTC: source text, and what the compiler has made of it.
//!
//! `compiler` starts chevronc for each compilation, so a built program carries no compiler, threads can compile at
//! the same time, and nothing that goes wrong there can take the program with it.

pub mod compiler;

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::sync::{Arc, Mutex};

use chevronc_abi::CpuImage;
use chevronc_abi::rtc::{Compiled, File, Interface, Product, Reply, Request};

use crate::device::model;
use crate::kernel::report;
use crate::{check, lock};

/// The failures of `nvrtcResult` and `hiprtcResult`, which have the same codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    InvalidInput = 3,
    InvalidProgram = 4,
    InvalidOption = 5,
    Compilation = 6,
    NameAfterCompilation = 8,
    LoweredNameBeforeCompilation = 9,
    UnknownName = 10,
    Internal = 11,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// A handle is never used twice, so one that was destroyed is always recognised.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle(usize);

struct Programs {
    last: usize,
    /// Each has a lock of its own, which it holds while it is compiled.
    all: BTreeMap<Handle, Arc<Mutex<Program>>>,
}

static PROGRAMS: Mutex<Programs> = Mutex::new(Programs { last: 0x1000, all: BTreeMap::new() });

impl Handle {
    pub const NULL: Self = Self(0);

    pub fn create(interface: Interface, source: File, headers: Vec<File>) -> Self {
        let mut programs = lock(&PROGRAMS);
        programs.last += 16;
        let handle = Self(programs.last);
        programs.all.insert(handle, Arc::new(Mutex::new(Program::new(interface, source, headers))));
        handle
    }

    pub fn with<T>(self, work: impl FnOnce(&mut Program) -> Result<T>) -> Result<T> {
        let program = lock(&PROGRAMS).all.get(&self).cloned().ok_or(Failure::InvalidProgram)?;
        work(&mut lock(&program))
    }

    pub fn destroy(self) -> Result {
        lock(&PROGRAMS).all.remove(&self).map(drop).ok_or(Failure::InvalidProgram)
    }
}

pub struct Program {
    /// The latest, or the one that is being put together.
    request: Request,
    log: Vec<u8>,
    compiled: Option<Compiled>,
    /// NVRTC's two forms of the result, each made when it is first asked for.
    ptx: Option<Vec<u8>>,
    cubin: Option<Vec<u8>>,
}

impl Program {
    fn new(interface: Interface, source: File, headers: Vec<File>) -> Self {
        let request = Request {
            interface,
            product: Product::Module,
            source,
            headers,
            name_expressions: Vec::new(),
            options: Vec::new(),
            architecture: String::new(),
            warp_size: 0,
            adds_checks: false,
        };
        Self { request, log: Vec::new(), compiled: None, ptx: None, cubin: None }
    }

    pub fn add_name(&mut self, expression: &CStr) -> Result {
        if self.compiled.is_some() {
            return Err(Failure::NameAfterCompilation);
        }
        if self.position_of(expression).is_none() {
            self.request.name_expressions.push(expression.to_owned());
        }
        Ok(())
    }

    /// The name stays where it is until the program is compiled again or destroyed.
    pub fn lowered_name(&self, expression: &CStr) -> Result<&CStr> {
        let compiled = self.compiled.as_ref().ok_or(Failure::LoweredNameBeforeCompilation)?;
        let name = self.position_of(expression).and_then(|position| compiled.lowered_names.get(position));
        name.map(CString::as_c_str).ok_or(Failure::UnknownName)
    }

    fn position_of(&self, expression: &CStr) -> Option<usize> {
        self.request.name_expressions.iter().position(|known| **known == *expression)
    }

    pub fn compile(&mut self, options: Vec<CString>) -> Result {
        self.request.options = options;
        self.request.architecture = model::played().map(|gpu| gpu.architecture).unwrap_or_default();
        self.request.warp_size = model::warp_size();
        self.request.adds_checks = check::is_on();
        (self.compiled, self.ptx, self.cubin) = (None, None, None);

        let (outcome, log) = self.make(Product::Module);
        self.log = log;
        let mut compiled = outcome?;
        if CpuImage::is_in(&compiled.image) {
            compiled.image.push(0);
        }
        self.compiled = Some(compiled);
        Ok(())
    }

    pub fn log(&self) -> &[u8] {
        &self.log
    }

    /// What hipRTC gives. It is empty until the program has been compiled.
    pub fn code(&self) -> &[u8] {
        self.compiled.as_ref().map_or(&[], |compiled| &compiled.image)
    }

    /// Text without its terminator. An image for the CPU follows the PTX of the GPU that the options name, if any.
    pub fn ptx(&mut self) -> &[u8] {
        if self.ptx.is_none() {
            self.ptx = Some(self.make_ptx());
        }
        self.ptx.as_deref().unwrap_or_default()
    }

    fn make_ptx(&self) -> Vec<u8> {
        let own = self.code().strip_suffix(&[0]).unwrap_or(self.code());
        let has_ptx = self.compiled.as_ref().is_some_and(|compiled| compiled.has_ptx);
        let Some(image) = CpuImage::from_text(own).ok().filter(|_| has_ptx) else { return own.to_vec() };
        match self.make(Product::Ptx) {
            (Ok(ptx), _) => image.to_text(&ptx.image),
            (Err(_), log) => {
                let lines = String::from_utf8_lossy(&log)
                    .lines()
                    .map(|line| format!("//   {line}\n"))
                    .collect::<String>();
                image.to_text(
                    format!("// This runs only on the CPU, since no PTX could be made:\n{lines}").as_bytes(),
                )
            }
        }
    }

    /// An image for the CPU serves as a cubin too. A GPU's takes a compilation of its own, which adds to the log.
    pub fn cubin(&mut self) -> Result<&[u8]> {
        if self.compiled.is_none() || CpuImage::is_in(self.code()) {
            return Ok(self.code());
        }
        if self.cubin.is_none() {
            let (outcome, log) = self.make(Product::Cubin);
            self.cubin = Some(outcome.inspect_err(|_| self.log.extend(log))?.image);
        }
        Ok(self.cubin.as_deref().unwrap_or_default())
    }

    /// Gives the log too.
    fn make(&self, product: Product) -> (Result<Compiled>, Vec<u8>) {
        match compiler::ask(&Request { product, ..self.request.clone() }) {
            Ok((Reply::Compiled(compiled), log)) => (Ok(compiled), log),
            Ok((Reply::InvalidOption, log)) => (Err(Failure::InvalidOption), log),
            Ok((Reply::Failed, log)) => (Err(Failure::Compilation), log),
            Err(problem) => {
                // Many programs show the log only for an error in their source.
                report::say(format_args!("{problem}"));
                (Err(Failure::Internal), format!("chevronc: error: {problem}\n").into_bytes())
            }
        }
    }
}
