//! A registered kernel: its code and facts, and what the runtime has learned about it since.

mod area;
mod arguments;
pub mod output;
pub mod printf;
pub mod report;
pub mod wrong_callee;

use std::ffi::{CStr, CString};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

pub use area::Area;
pub use arguments::Arguments;
use chevronc_abi::{KernelEntry, KernelFacts};

use crate::{lock, opencl};

/// What runs a kernel.
pub enum Code {
    Cpu(Entries),
    OpenCl(opencl::Function),
}

#[derive(Clone, Copy)]
pub struct Entries {
    pub general: KernelEntry,
    pub vector: Option<KernelEntry>,
}

pub struct Kernel {
    pub code: Code,
    pub facts: KernelFacts,
    symbol: CString,
    name: OnceLock<String>,
    launches_running: AtomicU32,
    tuning: Mutex<Tuning>,
}

#[derive(Default)]
pub struct Tuning {
    /// Set by `cudaFuncSetAttribute`.
    pub max_dynamic_shared: Option<u32>,
    pub carveout: Option<i32>,
    /// What one thread cost in the latest launch.
    pub seconds_per_thread: Option<f64>,
}

impl Kernel {
    pub fn new(symbol: &CStr, code: Code, facts: KernelFacts) -> Self {
        Self {
            code,
            facts,
            symbol: symbol.to_owned(),
            name: OnceLock::new(),
            launches_running: AtomicU32::new(0),
            tuning: Mutex::default(),
        }
    }

    /// The name as the source spells it.
    pub fn name(&self) -> &str {
        self.name.get_or_init(|| source_name(&self.symbol))
    }

    pub fn tuning(&self) -> MutexGuard<'_, Tuning> {
        lock(&self.tuning)
    }

    pub fn while_running(&self, launch: impl FnOnce()) {
        // A report of a crash cannot allocate, so the name must be ready.
        self.name();
        self.launches_running.fetch_add(1, Ordering::Relaxed);
        launch();
        self.launches_running.fetch_sub(1, Ordering::Relaxed);
    }

    pub fn is_running(&self) -> bool {
        self.launches_running.load(Ordering::Relaxed) > 0
    }
}

/// A symbol's name as the source spells it.
pub fn source_name(symbol: &CStr) -> String {
    chevronc_abi::source_name(&symbol.to_string_lossy())
}
