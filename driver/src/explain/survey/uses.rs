//! Finds the code that each mention of a kernel became, and the calls that hand a kernel to the runtime.

use std::collections::{BTreeSet, HashMap, HashSet};

use chevronc_cir::{Callee, Location, Op, SymbolId, ValueId, print_type};
use chevronc_cirgen::{Decision, Meaning, Mention};
use chevronc_passes::{KernelFunction, Purpose};

use super::{Printed, Survey};
use crate::explain::model::{Kernel, Outcome, Use, UseKind};
use crate::explain::reasons;
use crate::names;

/// Where to look for a decision's code.
#[derive(Default)]
struct Index<'c> {
    /// The lines that take or hold the address of a stub or handle, or call a stub.
    mentions: HashMap<(Location, SymbolId), Vec<Printed<'c>>>,
    /// The calls through a pointer, and the loads that may feed them.
    indirect: HashMap<Location, Vec<Printed<'c>>>,
    /// A macro gives all its operations one location, so each is handed out once.
    taken: HashSet<usize>,
}

impl<'c> Survey<'c> {
    /// In source order, with the file itself before its headers.
    pub(super) fn uses(&self) -> Vec<Use> {
        let account = &self.compilation.account;
        let mut index = self.index();
        let decided = account.decisions.iter().filter_map(|decision| self.decided(decision, &mut index));
        let idle = account.idle_mentions.iter().map(|&(kernel, location)| Use {
            kernel: kernel.map(|kernel| self.kernel_names[kernel].clone()),
            ..self.plain_use(UseKind::Idle, Outcome::Nothing, location, None)
        });
        let calls = self.printed().filter_map(|printed| self.runtime_call(printed));
        let mut uses: Vec<_> = decided.chain(idle).chain(calls).collect();
        let push = format!("__{}PushCallConfiguration", self.compilation.dialect());
        let pushes = self.printed().filter(|&it| self.direct_call(it).is_some_and(|(name, _)| name == push));
        let pushes: BTreeSet<_> = pushes.map(|printed| printed.line).collect();
        for it in &mut uses {
            if let (UseKind::DirectLaunch | UseKind::IndirectLaunch, Some(&call)) =
                (it.kind, it.cir_lines.last())
            {
                it.push_cir_line = pushes.range(..call).next_back().copied();
            }
            it.what = reasons::what(it.kind, it.kernel.as_deref());
            it.why = reasons::why(self.compilation.dialect(), self.compilation.kernel_address, it);
        }
        uses.sort_by_cached_key(|it| (it.place.file != self.module.name, it.place.clone()));
        uses
    }

    fn index(&self) -> Index<'c> {
        let mut index = Index::default();
        // Stubs, handles and registration stand at their kernel's location, which a macro may share with a mention.
        for printed in self.printed().filter(|printed| !self.is_generated(printed.symbol)) {
            if matches!(printed.op, Some(Op::Load { .. })) || callee(&printed).is_some() {
                index.indirect.entry(printed.location).or_default().push(printed);
            }
            for symbol in self.symbols_named_by(printed).into_iter().filter(|it| self.owners.contains_key(it))
            {
                index.mentions.entry((printed.location, symbol)).or_default().push(printed);
            }
        }
        index
    }

    fn plain_use(
        &self,
        kind: UseKind,
        becomes: Outcome,
        location: Location,
        within: Option<SymbolId>,
    ) -> Use {
        Use {
            place: self.place(location),
            source: self.quote(location),
            within: within.map(|symbol| names::short(self.module.symbols[symbol].name())),
            within_symbol: within.map(|symbol| self.module.symbols[symbol].name().to_owned()),
            kind,
            what: String::new(),
            kernel: None,
            becomes,
            addresses: Vec::new(),
            candidates: Vec::new(),
            stub_type: None,
            cir: Vec::new(),
            cir_lines: Vec::new(),
            push_cir_line: None,
            why: "",
        }
    }

    fn decided(&self, decision: &Decision, index: &mut Index<'c>) -> Option<Use> {
        let kind = match decision.mention {
            Mention::Value => UseKind::Address,
            Mention::Constant => UseKind::Constant,
            Mention::DirectLaunch => UseKind::DirectLaunch,
            Mention::IndirectLaunch => UseKind::IndirectLaunch,
            // The source does not spell it.
            Mention::Stub => return None,
        };
        let becomes = match decision.meaning {
            Meaning::Handle => Outcome::Handle,
            Meaning::Stub => Outcome::Stub,
            Meaning::StubFromHandle => Outcome::StubFromHandle,
        };
        let mut found = self.plain_use(kind, becomes, decision.location, decision.within);
        found.kernel = decision.kernel.map(|kernel| self.kernel_names[kernel].clone());
        match decision.kernel {
            Some(kernel) => self.add_mention(&mut found, decision, kernel, index),
            None => self.add_indirect_call(&mut found, decision, index),
        };
        Some(found)
    }

    fn add_mention(
        &self,
        found: &mut Use,
        decision: &Decision,
        kernel: usize,
        index: &mut Index<'c>,
    ) -> Option<()> {
        let kernel = &self.compilation.account.kernels[kernel];
        let symbol = if decision.meaning == Meaning::Handle { kernel.handle } else { kernel.stub }?;
        let fits = |printed: &Printed| match printed.op {
            None | Some(Op::Const { .. }) => decision.mention == Mention::Constant,
            Some(Op::Call(_)) => decision.mention == Mention::DirectLaunch,
            Some(_) => decision.mention == Mention::Value,
        };
        let candidates = index.mentions.get(&(decision.code_location, symbol))?.iter().copied().filter(fits);
        let printed = take(candidates, decision, &mut index.taken)?;
        let name = self.module.symbols[symbol].name();
        found.cir_lines.push(printed.line);
        found.cir.push(match printed.op {
            None => format!("#cir.global_view<@{name}> in @{}", self.module.symbols[printed.symbol].name()),
            Some(Op::Const { .. }) => format!("cir.const #cir.global_view<@{name}>"),
            Some(Op::Call(_)) => format!("cir.call @{name}(...)"),
            Some(_) => format!("cir.get_global @{name}"),
        });
        Some(())
    }

    fn add_indirect_call(&self, found: &mut Use, decision: &Decision, index: &mut Index<'c>) -> Option<()> {
        let nearby = index.indirect.get(&decision.code_location)?;
        let calls = nearby.iter().copied().filter(|printed| callee(printed).is_some());
        let call = take(calls, decision, &mut index.taken)?;
        let mut pointer = callee(&call)?;
        let body = self.module.symbols[call.symbol].body()?;
        found.stub_type =
            self.module.types.pointee(body.type_of(pointer)).map(|ty| print_type(self.module, ty));

        let definition = self.with_known_addresses(call.symbol, |known| known.definition(pointer));
        if let (Meaning::StubFromHandle, Some(load @ &Op::Load { address, .. })) =
            (decision.meaning, definition)
        {
            let printed =
                nearby.iter().find(|printed| printed.op.is_some_and(|op| std::ptr::eq(op, load)))?;
            found.cir = vec!["%stub = cir.load %pointer".into(), "cir.call %stub(...)".into()];
            found.cir_lines = vec![printed.line, call.line];
            pointer = address;
        } else {
            found.cir = vec!["cir.call %pointer(...)".into()];
            found.cir_lines = vec![call.line];
        }
        self.add_addresses(found, call.symbol, pointer);
        Some(())
    }

    /// The user's own call of a runtime function that takes a kernel. A stub's call and a typed overload's are not.
    fn runtime_call(&self, printed: Printed<'c>) -> Option<Use> {
        let (name, arguments) = self.direct_call(printed)?;
        let function = KernelFunction::named(name)?;
        let caller = printed.symbol;
        if self.owners.contains_key(&caller)
            || KernelFunction::named(self.module.symbols[caller].name()).is_some()
        {
            return None;
        }
        let kind = if function.purpose == Purpose::Launch { UseKind::ApiLaunch } else { UseKind::ApiQuery };
        let mut found = self.plain_use(kind, Outcome::LookUp, printed.location, Some(caller));
        found.cir.push(format!("cir.call @{name}(...)"));
        found.cir_lines.push(printed.line);
        self.add_addresses(&mut found, caller, *arguments.get(function.kernel_argument)?);
        Some(found)
    }

    fn add_addresses(&self, found: &mut Use, function: SymbolId, pointer: ValueId) {
        found.addresses =
            self.symbols_behind(function, pointer).into_iter().map(|id| self.address(id)).collect();
    }
}

pub(super) fn add_candidates(uses: &mut [Use], kernels: &[Kernel]) {
    let addressed: HashSet<_> =
        uses.iter().filter(|it| !it.kind.reaches_runtime()).filter_map(|it| it.kernel.clone()).collect();
    for it in uses.iter_mut().filter(|it| it.kind.reaches_runtime()) {
        let mut found: Vec<_> = kernels.iter().filter(|kernel| may_mean(it, kernel)).collect();
        let is_guess = it.kernel.is_none() && it.addresses.is_empty();
        if is_guess && found.iter().any(|kernel| addressed.contains(&kernel.name)) {
            found.retain(|kernel| addressed.contains(&kernel.name));
        }
        it.candidates = found.iter().map(|kernel| kernel.name.clone()).collect();
    }
}

fn may_mean(it: &Use, kernel: &Kernel) -> bool {
    let is_own =
        |symbol: &String| [&kernel.stub, &kernel.handle].iter().any(|it| it.as_ref() == Some(symbol));
    match &it.kernel {
        Some(name) => *name == kernel.name,
        None if !it.addresses.is_empty() => it.addresses.iter().any(|address| is_own(&address.symbol)),
        None => kernel.stub.is_some() && (it.stub_type.is_none() || it.stub_type == kernel.stub_type),
    }
}

fn callee(printed: &Printed) -> Option<ValueId> {
    match printed.op? {
        Op::Call(call) if let Callee::Indirect(pointer) = call.callee => Some(pointer),
        _ => None,
    }
}

/// The first candidate that is still free, preferably in the decision's own function or variable. A global serves
/// any number of decisions.
fn take<'c>(
    candidates: impl Iterator<Item = Printed<'c>>,
    decision: &Decision,
    taken: &mut HashSet<usize>,
) -> Option<Printed<'c>> {
    let free = candidates.filter(|printed| printed.op.is_none() || !taken.contains(&printed.line));
    let chosen = free.min_by_key(|printed| Some(printed.symbol) != decision.within)?;
    taken.insert(chosen.line);
    Some(chosen)
}
