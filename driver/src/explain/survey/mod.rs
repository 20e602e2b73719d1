//! Reads an explanation out of a compiled host module and the generator's account of it.

mod uses;

use std::cell::RefCell;
use std::collections::HashMap;

use chevronc_cir::{
    Callee, Dialect, KnownAddresses, Location, Module, Op, Origin, SymbolId, ValueId, print_type,
};
use chevronc_cirgen::KernelAddress;

use super::compilation::Compilation;
use super::model::{Address, Explanation, Kernel, Place, Registration, Role, Table, TableEntry};
use super::reasons;
use crate::names;

/// How many bytes of a source line are quoted at most.
const LONGEST_QUOTE: usize = 160;

struct Survey<'c> {
    compilation: &'c Compilation,
    module: &'c Module,
    /// In step with the account's kernels.
    kernel_names: Vec<String>,
    /// The kernel that each stub and each handle belongs to.
    owners: HashMap<SymbolId, usize>,
    /// Filled as they are needed.
    known_addresses: RefCell<HashMap<SymbolId, KnownAddresses<'c>>>,
    source_lines: RefCell<HashMap<&'c str, HashMap<u32, &'c [u8]>>>,
}

/// An operation, or a global if there is no `op`, and the number of the line that it is printed on.
#[derive(Clone, Copy)]
struct Printed<'c> {
    line: usize,
    symbol: SymbolId,
    op: Option<&'c Op>,
    location: Location,
}

pub fn explain(compilation: &Compilation) -> Explanation {
    let survey = Survey::new(compilation);
    let dialect = compilation.dialect();
    let has_handles = dialect == Dialect::Hip && compilation.kernel_address == KernelAddress::Handle;
    let kernel_address = if has_handles { Role::Handle } else { Role::Stub };
    Explanation {
        file: compilation.module.name.clone(),
        dialect: dialect.into(),
        kernel_address,
        summary: reasons::summary(dialect, kernel_address),
        kernels: survey.kernels(),
        tables: survey.tables(),
        uses: survey.uses(),
    }
}

impl<'c> Survey<'c> {
    fn new(compilation: &'c Compilation) -> Self {
        let kernels = &compilation.account.kernels;
        let mut namesakes = HashMap::<_, usize>::new();
        kernels.iter().for_each(|kernel| *namesakes.entry(&kernel.name).or_default() += 1);
        let kernel_names = kernels.iter().map(|kernel| match namesakes[&kernel.name] {
            1 => kernel.name.clone(),
            _ => format!("{}({})", kernel.name, kernel.parameters.join(", ")),
        });
        let owners = kernels.iter().enumerate().flat_map(|(index, kernel)| {
            kernel.stub.into_iter().chain(kernel.handle).map(move |symbol| (symbol, index))
        });
        Self {
            compilation,
            module: &compilation.module,
            kernel_names: kernel_names.collect(),
            owners: owners.collect(),
            known_addresses: RefCell::default(),
            source_lines: RefCell::default(),
        }
    }

    fn kernels(&self) -> Vec<Kernel> {
        let mut registrations = self.registrations();
        let symbols = &self.module.symbols;
        let kernels = self.compilation.account.kernels.iter().enumerate().map(|(index, kernel)| {
            let stub = kernel.stub.map(|stub| &symbols[stub]);
            Kernel {
                name: self.kernel_names[index].clone(),
                place: self.place(kernel.location),
                stub: stub.map(|stub| stub.name().to_owned()),
                stub_type: stub.map(|stub| print_type(self.module, stub.ty)),
                handle: kernel.handle.map(|handle| symbols[handle].name().to_owned()),
                device_name: kernel.device_name.clone(),
                linkage: stub.map(|stub| stub.linkage.into()),
                is_defined: stub.is_some_and(|stub| stub.is_definition()),
                registration: registrations.remove(&index),
            }
        });
        kernels.collect()
    }

    /// The calls of `__hipRegisterFunction` or `__cudaRegisterFunction`, by kernel.
    fn registrations(&self) -> HashMap<usize, Registration> {
        let function = format!("__{}RegisterFunction", self.compilation.dialect());
        let registration = |printed: Printed<'c>| {
            let (_, arguments) = self.direct_call(printed).filter(|&(callee, _)| callee == function)?;
            let symbol = *self.symbols_behind(printed.symbol, *arguments.get(1)?).first()?;
            let (function, address) = (function.clone(), self.address(symbol));
            Some((*self.owners.get(&symbol)?, Registration { function, address, cir_line: printed.line }))
        };
        self.printed().filter_map(registration).collect()
    }

    fn tables(&self) -> Vec<Table> {
        let others = self.module.symbols.iter().filter(|(id, _)| !self.owners.contains_key(id));
        let tables = others.filter_map(|(_, symbol)| {
            let element = self.module.types.elements(symbol.ty).map(|(element, _)| element);
            let stride = element.map(|element| self.module.types.size_of(element));
            let addresses = self.module.addresses_in(symbol.as_global()?.initializer?).into_iter();
            let entries: Vec<_> = addresses
                .filter(|(_, target)| self.owners.contains_key(target))
                .map(|(offset, target)| TableEntry {
                    index: stride.map(|stride| offset / stride),
                    address: self.address(target),
                })
                .collect();
            (!entries.is_empty()).then(|| Table {
                name: names::short(symbol.name()),
                symbol: symbol.name().to_owned(),
                place: self.place(symbol.location),
                entries,
            })
        });
        let mut tables: Vec<_> = tables.collect();
        tables.sort_by(|first, second| first.place.cmp(&second.place));
        tables
    }

    /// Each line of the CIR that belongs to a symbol.
    fn printed(&self) -> impl Iterator<Item = Printed<'c>> {
        let module = self.module;
        (1..).zip(&self.compilation.cir).filter_map(move |(line, printed)| {
            let Origin { symbol, op, location } = printed.origin;
            let op = op.zip(module.symbols[symbol?].body()).map(|(op, body)| &body[op].op);
            Some(Printed { line, symbol: symbol?, op, location })
        })
    }

    fn direct_call(&self, printed: Printed<'c>) -> Option<(&'c str, &'c [ValueId])> {
        let Op::Call(call) = printed.op? else { return None };
        let Callee::Direct(callee) = call.callee else { return None };
        Some((self.module.symbols[callee].name(), &call.arguments))
    }

    fn with_known_addresses<T>(&self, function: SymbolId, ask: impl FnOnce(&KnownAddresses<'c>) -> T) -> T {
        let body = self.module.symbols[function].body().expect("only a body has values");
        let mut all = self.known_addresses.borrow_mut();
        ask(all.entry(function).or_insert_with(|| KnownAddresses::new(self.module, body)))
    }

    fn symbols_behind(&self, function: SymbolId, pointer: ValueId) -> Vec<SymbolId> {
        self.with_known_addresses(function, |known| known.of(pointer))
    }

    fn address(&self, id: SymbolId) -> Address {
        let symbol = &self.module.symbols[id];
        let kernel = self.owners.get(&id).map(|&kernel| self.kernel_names[kernel].clone());
        let role = match (&kernel, symbol.as_function()) {
            (Some(_), Some(_)) => Role::Stub,
            (Some(_), None) => Role::Handle,
            (None, Some(_)) => Role::Function,
            (None, None) => Role::Variable,
        };
        Address {
            role,
            of: kernel.unwrap_or_else(|| names::short(symbol.name())),
            symbol: symbol.name().into(),
        }
    }

    fn place(&self, location: Location) -> Place {
        Place {
            file: self.module.names[location.file].to_owned(),
            line: location.line,
            column: location.column,
        }
    }

    /// The source line at `location`, or the part of a long one that is near it.
    fn quote(&self, location: Location) -> String {
        let (sources, file) = (&self.compilation.sources, &self.module.names[location.file]);
        let mut files = self.source_lines.borrow_mut();
        let lines = files.entry(file).or_insert_with(|| {
            let own = sources.lines(file).filter(|(position, _)| sources.name(position.file) == file);
            own.map(|(position, text)| (position.line, text)).collect()
        });
        let line = lines.get(&location.line).copied().unwrap_or_default();
        let centred = (location.column as usize).saturating_sub(LONGEST_QUOTE / 2);
        let start = centred.min(line.len().saturating_sub(LONGEST_QUOTE));
        let end = line.len().min(start + LONGEST_QUOTE);
        let ellipsis = |is_cut| if is_cut { "..." } else { "" };
        let text = String::from_utf8_lossy(&line[start..end]);
        [ellipsis(start > 0), text.trim(), ellipsis(end < line.len())].concat()
    }
}
