//! The runtime's functions that take a kernel's address and look it up.

#[derive(Clone, Copy, Debug)]
pub struct KernelFunction {
    pub purpose: Purpose,
    /// The position of the address among the arguments.
    pub kernel_argument: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Launch,
    Query,
}

impl KernelFunction {
    /// Recognises a C function's symbol, and those of its typed C++ overloads.
    pub fn named(symbol: &str) -> Option<Self> {
        let name = identifier(symbol)?;
        let (purpose, kernel_argument) = match name.strip_prefix("hip").or(name.strip_prefix("cuda"))? {
            "LaunchKernel" | "LaunchKernel_spt" | "LaunchKernel_ptsz" => (Purpose::Launch, 0),
            "FuncSetAttribute" | "FuncSetCacheConfig" | "FuncSetSharedMemConfig" => (Purpose::Query, 0),
            "FuncGetAttributes" | "OccupancyMaxActiveBlocksPerMultiprocessor" => (Purpose::Query, 1),
            "OccupancyMaxPotentialBlockSize" => (Purpose::Query, 2),
            _ => return None,
        };
        Some(Self { purpose, kernel_argument })
    }
}

/// The name of a function in the global namespace, which is mangled as `_Z`, its length and itself.
fn identifier(symbol: &str) -> Option<&str> {
    let Some(mangled) = symbol.strip_prefix("_Z") else { return Some(symbol) };
    let (length, rest) = mangled.split_at(mangled.find(|letter: char| !letter.is_ascii_digit())?);
    rest.get(..length.parse().ok()?)
}
