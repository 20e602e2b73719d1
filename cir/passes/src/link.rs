//! Makes the modules of a whole program into one, as a linker does with objects, for running it in memory.

use chevronc_cir::{
    Body, Callee, FunctionType, Language, Linkage, Location, Module, Op, OpId, Structor, Symbol, SymbolId,
    SymbolKind, Type, TypeId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::support::references::{direct_callee, reachable};
use crate::support::rewrite::{Rewriter, replace_in_module};
use crate::support::symbols::{make_local, unused_name};
use crate::support::translate::Translator;
use crate::uncaught::drop_needless_unwinding;

/// Two modules define a name, and neither definition gives way.
#[derive(Clone, Copy, Debug)]
pub struct Clash {
    /// The index of each module, and its symbol.
    pub definitions: [(usize, SymbolId); 2],
}

/// Moves the contents of flat modules into a new one. After an error, they are as they were.
pub fn link(modules: &mut Vec<Module>) -> Result<Module, Clash> {
    if let [_] = modules[..] {
        return Ok(modules.remove(0));
    }
    let aliasees_of = |module: &Module| module.symbols.iter().filter_map(|(_, it)| it.aliasee).collect();
    let aliasees: Vec<FxHashSet<_>> = modules.iter().map(aliasees_of).collect();
    for (index, loser) in losing_definitions(modules)? {
        if aliasees[index].contains(&loser) {
            keep_for_aliases(&mut modules[index], loser);
        }
        make_declaration(&mut modules[index].symbols[loser]);
    }
    let mut program = Module::new(&modules[0].name, modules[0].target.clone());
    program.stage = modules[0].stage;
    if modules.iter().all(|module| module.language == Language::C) {
        program.language = Language::C;
    }
    for (index, mut module) in modules.drain(..).enumerate() {
        keep_local_names_apart(&mut module, index);
        program.assembly.append(&mut module.assembly);
        let moved = Translator::new(&mut module, &mut program, &|space, _| space).move_symbols();
        let translate = |structor: &Structor| Structor {
            function: moved[structor.function].expect("every symbol has been moved"),
            ..*structor
        };
        program.constructors.extend(module.constructors.iter().map(translate));
        program.destructors.extend(module.destructors.iter().map(translate));
    }
    replace_in_module(&mut program, |op| direct_callee(op).is_some(), keep_own_signature);
    Ok(program)
}

/// An `external` definition wins over a weak one, and of two weak ones the first.
fn losing_definitions(modules: &[Module]) -> Result<Vec<(usize, SymbolId)>, Clash> {
    let is_strong = |(index, id): (usize, SymbolId)| modules[index].symbols[id].linkage == Linkage::External;
    let mut winners = FxHashMap::default();
    let mut losers = Vec::new();
    for (index, module) in modules.iter().enumerate() {
        let shared =
            module.symbols.iter().filter(|(_, symbol)| symbol.is_definition() && !symbol.linkage.is_local());
        for (id, symbol) in shared {
            let winner = winners.entry(symbol.name()).or_insert((index, id));
            match (is_strong(*winner), is_strong((index, id))) {
                _ if winner.0 == index => {}
                (true, true) => return Err(Clash { definitions: [*winner, (index, id)] }),
                (false, true) => losers.push(std::mem::replace(winner, (index, id))),
                (_, false) => losers.push((index, id)),
            }
        }
    }
    Ok(losers)
}

/// An alias still means its own module's definition when that gives way to another.
fn keep_for_aliases(module: &mut Module, loser: SymbolId) {
    let name = unused_name(module, module.symbols[loser].name());
    let copy = module.symbols.add(Symbol::global(name, TypeId::VOID, Location::UNKNOWN));
    module.symbols.replace(copy, module.symbols[loser].clone());
    make_local(&mut module.symbols[copy]);
    for id in module.symbols.ids() {
        if module.symbols[id].aliasee == Some(loser) {
            module.symbols[id].aliasee = Some(copy);
        }
    }
}

fn make_declaration(symbol: &mut Symbol) {
    (symbol.linkage, symbol.comdat, symbol.aliasee) = (Linkage::External, false, None);
    match &mut symbol.kind {
        SymbolKind::Global(global) => global.initializer = None,
        SymbolKind::Function(function) => function.body = None,
    }
}

fn keep_local_names_apart(module: &mut Module, index: usize) {
    for id in module.symbols.ids() {
        if module.symbols[id].linkage.is_local() {
            let name = format!("{}#{index}", module.symbols[id].name());
            module.symbols.rename(id, name);
        }
    }
}

/// Each module had records of its own, and perhaps its own idea of a function's type. A call that does not
/// fit the symbol it now names goes through a pointer of the type that it expects.
pub(crate) fn keep_own_signature(rewriter: &mut Rewriter, op: OpId) {
    if let Some(call) = rewriter.body[op].op.as_call()
        && let Callee::Direct(function) = call.callee
    {
        let declared = rewriter.module.types.as_function(rewriter.module.symbols[function].ty);
        let named_count =
            declared.filter(|declared| declared.variadic).map(|declared| declared.parameters.len());
        let named = call.arguments.iter().take(named_count.unwrap_or(usize::MAX));
        let expected = FunctionType {
            parameters: named.map(|&argument| rewriter.type_of(argument)).collect(),
            result: rewriter.body[op].results.first().map_or(TypeId::VOID, |result| rewriter.type_of(result)),
            variadic: named_count.is_some(),
        };
        if declared != Some(&expected) {
            let expected = rewriter.module.types.intern(Type::Function(expected));
            let address = rewriter.get_global(function);
            let callee = Callee::Indirect(rewriter.cast_pointee(address, expected));
            if let Some(call) = rewriter.body[op].op.as_call_mut() {
                call.callee = callee;
            }
        }
    }
    rewriter.place(op);
}

/// Removes what neither `main` nor a constructor or destructor can reach, and landing pads if nothing catches.
pub fn keep_reachable(program: &mut Module, main: SymbolId) {
    remove_unreachable(program, main);
    if drop_needless_unwinding(program) {
        remove_unreachable(program, main);
    }
}

fn remove_unreachable(program: &mut Module, main: SymbolId) {
    let structors = program.constructors.iter().chain(&program.destructors).map(|structor| structor.function);
    let used = reachable(program, structors.chain([main]));
    program.symbols.retain(|id, _| used.contains(&id));
}

/// Where code first calls a symbol or takes its address; failing that, where it is declared.
pub fn first_use(module: &Module, symbol: SymbolId) -> Location {
    let mut found = None;
    for body in module.symbols.iter().filter_map(|(_, user)| user.body()) {
        body.walk(Body::ROOT, &mut |_, operation| {
            let is_use =
                operation.op == Op::GetGlobal { symbol } || direct_callee(&operation.op) == Some(symbol);
            found = found.or(Some(operation.location).filter(|location| is_use && location.is_known()));
        });
    }
    found.unwrap_or(module.symbols[symbol].location)
}
