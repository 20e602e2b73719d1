//! Reads an explanation out of a compiled host module and the generator's account of it.

mod exports;
mod kernel_names;
mod uses;
mod variables;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use chevronc_cir::{
    Callee, Dialect, KnownAddresses, Linkage, Location, Module, Op, Origin, SymbolId, ValueId, print_type,
};
use indexmap::IndexSet;

use self::exports::Exports;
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
    /// The function that registers them.
    registrar: Option<SymbolId>,
    exports: Rc<Exports>,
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

/// Explains the files of one program. What one only declares is looked for in the others.
pub fn explain(compilations: &[&Compilation]) -> Vec<Explanation> {
    let surveys: Vec<_> = compilations.iter().map(|compilation| Survey::new(compilation)).collect();
    let exports = Rc::new(Exports::of(&surveys));
    let explain = |survey| Survey { exports: Rc::clone(&exports), ..survey }.explanation();
    surveys.into_iter().map(explain).collect()
}

impl<'c> Survey<'c> {
    fn explanation(&self) -> Explanation {
        let (dialect, mode) = (self.compilation.dialect(), self.compilation.kernel_address);
        let has_handles = dialect == Dialect::Hip && mode.is_handle();
        let (kernels, mut uses) = (self.kernels(), self.uses());
        uses::add_candidates(&mut uses, &kernels);
        Explanation {
            file: self.module.name.clone(),
            dialect: dialect.into(),
            kernel_address: if has_handles { Role::Handle } else { Role::Stub },
            summary: reasons::summary(dialect, mode),
            kernels,
            tables: self.tables(),
            uses,
            variables: self.variables(),
            variable_uses: self.variable_uses(),
        }
    }

    fn new(compilation: &'c Compilation) -> Self {
        let kernels = &compilation.account.kernels;
        let owners = kernels.iter().enumerate().flat_map(|(index, kernel)| {
            kernel.stub.into_iter().chain(kernel.handle).map(move |symbol| (symbol, index))
        });
        Self {
            compilation,
            module: &compilation.module,
            kernel_names: kernel_names::distinct(kernels),
            owners: owners.collect(),
            registrar: compilation
                .module
                .symbols
                .find(&format!("__{}_register_globals", compilation.dialect())),
            exports: Rc::default(),
            known_addresses: RefCell::default(),
            source_lines: RefCell::default(),
        }
    }

    fn kernels(&self) -> Vec<Kernel> {
        let mut registrations = self.registrations("RegisterFunction", 1);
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
                visibility: stub.map(|stub| stub.visibility.into()),
                is_defined: stub.is_some_and(|stub| stub.is_definition()),
                defined_in: kernel.stub.and_then(|stub| self.address(stub).defined_in),
                alias_of: kernel
                    .stub
                    .and_then(|stub| self.owners.get(&self.aliasee(stub)?))
                    .map(|&target| self.kernel_names[target].clone()),
                registration: kernel.handle.or(kernel.stub).and_then(|key| registrations.remove(&key)),
            }
        });
        kernels.collect()
    }

    /// The calls of a function such as `__hipRegisterFunction`, by the symbol whose address is at `position`.
    fn registrations(&self, stem: &str, position: usize) -> HashMap<SymbolId, Registration> {
        let function = format!("__{}{stem}", self.compilation.dialect());
        let registration = |printed: Printed<'c>| {
            let (_, arguments) = self.direct_call(printed).filter(|&(callee, _)| callee == function)?;
            let symbol = *self.symbols_behind(printed.symbol, *arguments.get(position)?).first()?;
            let (function, address) = (function.clone(), self.address(symbol));
            Some((symbol, Registration { function, address, cir_line: printed.line }))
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

    /// The symbols that a line calls, or whose addresses it takes or holds.
    fn symbols_named_by(&self, printed: Printed) -> IndexSet<SymbolId> {
        let held = |constant| self.module.addresses_in(constant).into_iter().map(|(_, symbol)| symbol);
        match printed.op {
            None => {
                let global = self.module.symbols[printed.symbol].as_global();
                global.and_then(|global| global.initializer).into_iter().flat_map(held).collect()
            }
            Some(&Op::GetGlobal { symbol }) => [symbol].into(),
            Some(&Op::Const { value }) => held(value).collect(),
            Some(Op::Call(call)) if let Callee::Direct(symbol) = call.callee => [symbol].into(),
            Some(_) => IndexSet::new(),
        }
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
        let own = self.own_address(id);
        match self.exports.get(symbol.name()).filter(|_| own.defined_in.is_none()) {
            // This file has its own name for the kernel.
            Some(found) if own.is_of_kernel() => Address { defined_in: found.defined_in.clone(), ..own },
            Some(found) => found.clone(),
            None => own,
        }
    }

    /// The definition that an alias stands for, through any others.
    fn aliasee(&self, id: SymbolId) -> Option<SymbolId> {
        let next = |&id: &SymbolId| self.module.symbols[id].aliasee;
        std::iter::successors(next(&id), next).last()
    }

    /// What this file alone knows of a symbol.
    fn own_address(&self, id: SymbolId) -> Address {
        let symbol = &self.module.symbols[id];
        let kernel = self.owners.get(&self.aliasee(id).unwrap_or(id)).or(self.owners.get(&id));
        let kernel = kernel.map(|&kernel| self.kernel_names[kernel].clone());
        let role = match (&kernel, symbol.as_function()) {
            (Some(_), Some(_)) => Role::Stub,
            (Some(_), None) => Role::Handle,
            (None, Some(_)) => Role::Function,
            (None, None) => Role::Variable,
        };
        let is_certain = symbol.is_definition() && (symbol.linkage != Linkage::Weak || kernel.is_some());
        Address {
            role,
            of: kernel.unwrap_or_else(|| names::short(symbol.name())),
            symbol: symbol.name().into(),
            defined_in: is_certain.then(|| self.module.name.clone()),
        }
    }

    /// Stubs, handles and registration are the compiler's work, and hold no use.
    fn is_generated(&self, symbol: SymbolId) -> bool {
        self.owners.contains_key(&symbol) || Some(symbol) == self.registrar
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
