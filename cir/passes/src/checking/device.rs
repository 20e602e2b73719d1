//! Instruments a device function: its accesses, divisions, fences and waits, and the variables that they may be about.

use chevronc_abi::check::{Action, Storage, Strength};
use chevronc_cir::{
    AddressSpace, BinaryKind, Body, DeviceVariableKind, GpuOp, LanguageSpace, MemoryOrder, Module, Name, Op,
    OpId, Predicate, RegionId, Symbol, SymbolId, SyncScope, Type, TypeId, ValueId,
};
use rustc_hash::FxHashSet;

use super::accesses::{self, Size, Touch};
use super::roots::{Root, Roots, Source, untyped};
use super::sites::Sites;
use super::{ask, tell};
use crate::offload::kernel::is_kernel;
use crate::support::references::{SymbolSet, add_references, direct_callee};
use crate::support::rewrite::Rewriter;

struct Instrumenter<'a, 'b> {
    sites: &'a mut Sites<'b>,
    blamed: &'a FxHashSet<SymbolId>,
    roots: Roots,
    /// The slots that hold arrays, and whose addresses go where they cannot be traced.
    escaping: FxHashSet<OpId>,
    /// How many such slots the thread had when the function was called.
    outer_locals: Option<ValueId>,
    polls: FxHashSet<OpId>,
    early_returns: FxHashSet<OpId>,
}

pub fn instrument(
    rewriter: &mut Rewriter,
    function: SymbolId,
    sites: &mut Sites,
    blamed: &FxHashSet<SymbolId>,
) {
    let (module, body) = (&*rewriter.module, &rewriter.body);
    let roots = Roots::new(body);
    let (escaping, variables) = (escaping_arrays(module, body, &roots), named_variables(module, body));
    let mut polls = FxHashSet::default();
    find_polls(body, Body::ROOT, false, &mut polls);
    let early_returns = early_returns(&module.symbols[function], body);

    rewriter.location = rewriter.module.symbols[function].location;
    let entry = rewriter.body.entry();
    // Other passes expect the slots and the stores of the parameters to open the function.
    let opening = opening_length(&rewriter.body);
    let opening: Vec<_> = rewriter.body[entry].ops.drain(..opening).collect();
    let mut instrumenter =
        Instrumenter { sites, blamed, roots, escaping, outer_locals: None, polls, early_returns };
    let rest = std::mem::take(&mut rewriter.body[entry].ops);
    rewriter.switch_to(entry);
    instrumenter.open(rewriter, &opening, &variables);
    let prologue = std::mem::replace(&mut rewriter.body[entry].ops, rest);
    rewriter.replace_each(|_| true, |rewriter, op| instrumenter.visit(rewriter, op));
    rewriter.body[entry].ops.splice(..0, opening.into_iter().chain(prologue));
}

fn opening_length(body: &Body) -> usize {
    let is_opening = |op: &&OpId| match body[**op].op {
        Op::Alloca { count: None, .. } => true,
        Op::Store { value, .. } => body.parameters().contains(&value),
        _ => false,
    };
    body[body.entry()].ops.iter().take_while(is_opening).count()
}

impl Instrumenter<'_, '_> {
    fn open(&mut self, rewriter: &mut Rewriter, opening: &[OpId], variables: &SymbolSet) {
        for &id in variables {
            let storage = storage_of(&rewriter.module.symbols[id]);
            let root = Root { value: rewriter.get_global(id), source: Source::Global(id), may_stray: false };
            if let Some([start, size, site]) = root.describe(rewriter, self.sites) {
                let storage = rewriter.int(TypeId::U32, storage as i128);
                tell(rewriter, "declare", &[start, size, site, storage]);
            }
        }
        if !self.escaping.is_empty() {
            self.outer_locals = Some(ask(rewriter, "count_locals", &[], TypeId::U64));
        }
        opening.iter().for_each(|&op| self.declare_if_escaping(rewriter, op));
    }

    fn declare_if_escaping(&mut self, rewriter: &mut Rewriter, op: OpId) {
        if self.escaping.contains(&op) {
            let root = Root { value: rewriter.body.result(op), source: Source::Slot(op), may_stray: false };
            root.describe(rewriter, self.sites).inspect(|local| tell(rewriter, "declare_local", local));
        }
    }

    fn visit(&mut self, rewriter: &mut Rewriter, op: OpId) {
        if let Some(scope) = fenced_scope(&rewriter.body[op].op) {
            let is_wide = matches!(scope, SyncScope::Device | SyncScope::System);
            tell(rewriter, if is_wide { "fence_device" } else { "fence_block" }, &[]);
        }
        let touches = accesses::of(rewriter.module, &rewriter.body, op);
        let observed: Vec<_> =
            touches.into_iter().filter_map(|touch| self.guard(rewriter, op, touch)).collect();
        if let Some(divisor) = integer_divisor(rewriter.module, &rewriter.body, op) {
            self.guard_divisor(rewriter, divisor);
        }
        let operation = &rewriter.body[op].op;
        if waits(operation) || direct_callee(operation).is_some_and(|callee| self.blamed.contains(&callee)) {
            if self.sites.is_users(rewriter.module, rewriter.location) {
                let site = self.sites.here(rewriter, Name::EMPTY);
                tell(rewriter, "call", &[site]);
            }
        } else if let Op::Return { .. } = operation {
            self.outer_locals.inspect(|&count| tell(rewriter, "keep_locals", &[count]));
            if self.early_returns.contains(&op) {
                tell(rewriter, "return_early", &[]);
            }
        }
        rewriter.place(op);
        self.declare_if_escaping(rewriter, op);
        observed.into_iter().for_each(|address| tell(rewriter, "observed", &[address]));
    }

    fn guard_divisor(&mut self, rewriter: &mut Rewriter, divisor: ValueId) {
        let ty = rewriter.type_of(divisor);
        let zero = rewriter.zero(ty);
        let condition = rewriter.compare(Predicate::Eq, divisor, zero);
        let outer = rewriter.enter_region();
        let site = self.sites.here(rewriter, Name::EMPTY);
        tell(rewriter, "zero_divisor", &[site]);
        rewriter.effect(Op::Yield { value: None });
        let then = rewriter.leave_region(outer);
        rewriter.effect(Op::If { condition, then, otherwise: None });
    }

    /// Lets the runtime choose the address. Returns it if this is a `volatile` read, which may receive a signal.
    fn guard(&mut self, rewriter: &mut Rewriter, op: OpId, mut touch: Touch) -> Option<ValueId> {
        let root = self.roots.find(rewriter.module, &rewriter.body, touch.address);
        if root.is_whole_slot() && matches!(touch.size, Size::Fixed(_)) {
            return None;
        }
        let observes = (touch.manner.action, touch.manner.strength) == (Action::Read, Strength::Volatile);
        if observes && self.polls.contains(&op) {
            touch.manner.strength = Strength::Atomic;
        }
        let arguments = touch.arguments(rewriter, root, self.sites);
        let chosen = if let Source::Slot(_) = root.source {
            let [_, size, site] = root.describe(rewriter, self.sites)?;
            ask(rewriter, "local_access", &[&arguments[..], &[size, site]].concat(), TypeId::VOID_POINTER)
        } else {
            ask(rewriter, "access", &arguments, TypeId::VOID_POINTER)
        };
        let address = rewriter.convert_pointer(chosen, rewriter.type_of(touch.address));
        accesses::redirect(&mut rewriter.body[op].op, touch.manner.action, address);
        observes.then(|| untyped(rewriter, chosen))
    }
}

/// An atomic write that releases counts as a fence and then the write.
fn fenced_scope(op: &Op) -> Option<SyncScope> {
    let atomicity = match *op {
        Op::AtomicFence { atomicity } => return Some(atomicity.scope),
        Op::Store { access, .. } => access.atomicity?,
        Op::AtomicFetch { atomicity, .. }
        | Op::AtomicExchange { atomicity, .. }
        | Op::AtomicCompareExchange { atomicity, .. } => atomicity,
        _ => return None,
    };
    let releases = !matches!(atomicity.order, MemoryOrder::Relaxed | MemoryOrder::Acquire);
    releases.then_some(atomicity.scope)
}

pub fn integer_divisor(module: &Module, body: &Body, op: OpId) -> Option<ValueId> {
    let Op::Binary { kind: BinaryKind::Div | BinaryKind::Rem, right, .. } = body[op].op else { return None };
    module.types.as_int(body.type_of(right)).map(|_| right)
}

pub fn waits(op: &Op) -> bool {
    matches!(op, Op::Gpu(op) if !matches!(op, GpuOp::Dimension { .. } | GpuOp::WarpSize | GpuOp::LaneId | GpuOp::Clock))
}

fn storage_of(symbol: &Symbol) -> Storage {
    let is_constant = symbol.as_global().is_some_and(|global| {
        global.registration.map_or(global.constant, |mark| mark.kind == DeviceVariableKind::Constant)
    });
    match symbol.space() {
        AddressSpace::Language(LanguageSpace::OffloadLocal) if symbol.is_definition() => Storage::Shared,
        AddressSpace::Language(LanguageSpace::OffloadLocal) => Storage::DynamicShared,
        _ if is_constant => Storage::Constant,
        _ => Storage::Global,
    }
}

/// The variables that the body names, and those that their first values point to.
fn named_variables(module: &Module, body: &Body) -> SymbolSet {
    let mut found = SymbolSet::default();
    body.walk(Body::ROOT, &mut |_, operation| match operation.op {
        Op::GetGlobal { symbol } => found.extend([symbol]),
        Op::Const { value } => found.extend(module.addresses_in(value).into_iter().map(|(_, symbol)| symbol)),
        _ => {}
    });
    let is_variable = |symbol: SymbolId| module.symbols[symbol].as_global().is_some();
    let mut next = 0;
    while let Some(&symbol) = found.get_index(next) {
        if is_variable(symbol) {
            add_references(module, symbol, &mut found);
        }
        next += 1;
    }
    found.retain(|&symbol| is_variable(symbol));
    found
}

fn escaping_arrays(module: &Module, body: &Body, roots: &Roots) -> FxHashSet<OpId> {
    let mut slots = FxHashSet::default();
    body.walk(Body::ROOT, &mut |_, operation| {
        let passed = match operation.op {
            Op::Store { value, .. } => [value].into_iter().collect(),
            Op::Call(_) | Op::Yield { .. } | Op::Select { .. } => operation.op.operands(),
            _ => return,
        };
        for value in passed {
            let root = roots.find(module, body, value);
            if let Source::Slot(slot) = root.source
                && module.types.pointee(body.type_of(root.value)).is_some_and(|ty| holds_array(module, ty))
            {
                slots.insert(slot);
            }
        }
    });
    slots
}

fn holds_array(module: &Module, ty: TypeId) -> bool {
    let mut members = module.types.as_record(ty).into_iter().flat_map(|record| record.members());
    matches!(module.types[ty], Type::Array { .. }) || members.any(|member| holds_array(module, member.ty))
}

/// The loads in loops that may be waiting for another thread: all but the bodies of `for` loops.
fn find_polls(body: &Body, region: RegionId, is_polling: bool, polls: &mut FxHashSet<OpId>) {
    for &id in body[region].blocks.iter().flat_map(|&block| &body[block].ops) {
        let op = &body[id].op;
        if is_polling && matches!(op, Op::Load { access, .. } if access.volatile) {
            polls.insert(id);
        }
        for inner in op.regions() {
            let is_polling = match *op {
                Op::While { .. } | Op::DoWhile { .. } => true,
                Op::For { condition, .. } => inner == condition,
                _ => is_polling,
            };
            find_polls(body, inner, is_polling, polls);
        }
    }
}

/// The `return` statements of a kernel, other than the one at its end.
fn early_returns(function: &Symbol, body: &Body) -> FxHashSet<OpId> {
    let mut returns = Vec::new();
    if is_kernel(function) {
        body.walk(Body::ROOT, &mut |op, operation| {
            returns.extend(matches!(operation.op, Op::Return { .. }).then_some(op));
        });
    }
    returns.pop();
    returns.into_iter().collect()
}
