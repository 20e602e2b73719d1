//! Target lowering: replaces what the language says with what the target has.
//!
//! Afterwards address spaces are numbers, stack slots and literals lie where the target keeps them, functions
//! have the target's conventions, and a pointer to a data member is an offset. A thread's position is read by the
//! target's intrinsic, if it has one.

use chevronc_cir::{
    AddressSpace, Architecture, Body, CallAttributes, Callee, CallingConvention, CastKind, FunctionFlag,
    Global, GpuOp, Module, Op, OpId, Structor, SymbolKind, Type, TypeId,
};

use crate::support::platform::{architecture, function_convention, kernel_convention};
use crate::support::rewrite::{Rewriter, for_each_body, replace_in_module};
use crate::support::spaces::Spaces;
use crate::support::translate::Translator;

pub fn lower(module: &mut Module) {
    name_registers(module);
    if is_lowered(module) {
        return;
    }
    let spaces = Spaces::of(module);
    translate_types(module, &|space, pointee| spaces.of_pointer(space, pointee));
    place_globals(module, |global| spaces.of_global(global));
    set_conventions(module);
    mend_operations(module);
    if spaces.stack != spaces.generic {
        for_each_body(module, |_, _, body| gather_slots(body));
    }
}

fn name_registers(module: &mut Module) {
    let architecture = architecture(module);
    if !matches!(architecture, Architecture::Nvptx | Architecture::Amdgpu) {
        return;
    }
    let register = |op: &Op| match *op {
        Op::Gpu(GpuOp::Dimension { quantity, axis }) => quantity.intrinsic(axis, architecture),
        _ => None,
    };
    replace_in_module(
        module,
        |op| register(op).is_some(),
        |rewriter, op| {
            let name = register(&rewriter.body[op].op).expect("only these are replaced");
            let name = rewriter.module.names.intern(&name);
            let value = rewriter.value(Op::CallIntrinsic { name, arguments: Box::new([]) }, TypeId::U32);
            rewriter.replace_result(op, value);
        },
    );
}

/// As upstream orders them: a block's slots come first, and then the casts of their addresses, latest first.
fn gather_slots(mut body: Body) -> Body {
    for block in body.live_blocks() {
        let (mut slots, mut casts) = (Vec::new(), Vec::new());
        for &op in &body[block].ops {
            match body[op].op {
                Op::Alloca { count: None, .. } => slots.push(op),
                Op::Cast { kind: CastKind::AddressSpace, operand }
                    if slots.last().is_some_and(|&slot| body.result(slot) == operand) =>
                {
                    casts.push(op)
                }
                _ => break,
            }
        }
        slots.extend(casts.into_iter().rev());
        body[block].ops[..slots.len()].copy_from_slice(&slots);
    }
    body
}

/// Puts everything in the one address space of the host's processor.
pub fn merge_spaces(module: &mut Module) {
    translate_types(module, &|_, _| AddressSpace::Default);
    place_globals(module, |_| AddressSpace::Default);
    mend_operations(module);
}

fn mend_operations(module: &mut Module) {
    let spaces = Spaces::of(module);
    let depends_on_spaces = |op: &Op| {
        matches!(op, Op::Alloca { .. } | Op::GetGlobal { .. } | Op::Cast { .. } | Op::GetRuntimeMember { .. })
    };
    replace_in_module(module, depends_on_spaces, |rewriter, op| mend(rewriter, op, spaces));
}

/// Whether there is nothing left for this pass to do, as in most host modules from the start.
pub fn is_lowered(module: &Module) -> bool {
    let is_abstract = |ty| {
        matches!(
            module.types[ty],
            Type::DataMember { .. } | Type::Pointer { space: AddressSpace::Language(_), .. }
        )
    };
    let spaces = Spaces::of(module);
    let architecture = architecture(module);
    let is_placed = |kind: &SymbolKind| match kind {
        SymbolKind::Global(global) => global.space == spaces.of_global(global),
        SymbolKind::Function(function) => {
            function.attributes.convention == convention(architecture, &function.attributes)
                && function.body.as_deref().is_none_or(|body| spaces.holds_slots_of(module, body))
        }
    };
    !module.types.ids().any(is_abstract) && module.symbols.iter().all(|(_, symbol)| is_placed(&symbol.kind))
}

/// Types are interned, so changing some means building the module's tables anew.
fn translate_types(module: &mut Module, pointer_space: &dyn Fn(AddressSpace, &Type) -> AddressSpace) {
    let mut lowered = Module::new(std::mem::take(&mut module.name), module.target.clone());
    lowered.stage = module.stage;
    lowered.language = module.language;
    lowered.offload = module.offload.take();
    lowered.assembly = std::mem::take(&mut module.assembly);
    lowered.exceptions = module.exceptions;
    lowered.optimization_level = module.optimization_level;
    let symbols = Translator::new(module, &mut lowered, pointer_space).move_symbols();
    let translate = |structors: &[Structor]| {
        let moved = |old: &Structor| Some(Structor { function: symbols[old.function]?, ..*old });
        structors.iter().filter_map(moved).collect()
    };
    lowered.constructors = translate(&module.constructors);
    lowered.destructors = translate(&module.destructors);
    *module = lowered;
}

fn place_globals(module: &mut Module, space_of: impl Fn(&Global) -> AddressSpace) {
    for id in module.symbols.ids() {
        if let SymbolKind::Global(global) = &mut module.symbols[id].kind {
            global.space = space_of(global);
        }
    }
}

fn convention(architecture: Architecture, function: &CallAttributes) -> CallingConvention {
    match function.convention {
        CallingConvention::C if function.has(FunctionFlag::Kernel) => kernel_convention(architecture),
        CallingConvention::C => function_convention(architecture),
        stated => stated,
    }
}

fn set_conventions(module: &mut Module) {
    let architecture = architecture(module);
    for id in module.symbols.ids() {
        if let SymbolKind::Function(function) = &mut module.symbols[id].kind {
            function.attributes.convention = convention(architecture, &function.attributes);
        }
    }
    for_each_body(module, |module, _, mut body| {
        for op in body.live_blocks().into_iter().flat_map(|block| &body.blocks[block].ops) {
            let Op::Call(call) = &mut body.ops[*op].op else { continue };
            call.attributes.convention = match call.callee {
                Callee::Direct(callee) => module.symbols[callee].function_mut().attributes.convention,
                Callee::Indirect(_) if call.attributes.convention == CallingConvention::C => {
                    function_convention(architecture)
                }
                Callee::Indirect(_) => call.attributes.convention,
            };
        }
        body
    });
}

/// Restates an operation whose operands or symbol now lie in other spaces.
fn mend(rewriter: &mut Rewriter, op: OpId, spaces: Spaces) {
    let ty = rewriter.type_of(rewriter.body.result(op));
    let is_pointer = rewriter.module.types.pointee(ty).is_some();
    let address = match rewriter.body[op].op {
        Op::Alloca { .. } => return place_in_space(rewriter, op, spaces.stack),
        Op::GetGlobal { symbol } => {
            let space = rewriter.module.symbols[symbol].space();
            return place_in_space(rewriter, op, space);
        }
        Op::Cast { kind: CastKind::AddressSpace | CastKind::Bitcast, operand } if is_pointer => operand,
        Op::GetRuntimeMember { base, member } => rewriter.add_bytes(base, member),
        _ => return rewriter.place(op),
    };
    let converted = rewriter.convert_pointer(address, ty);
    rewriter.replace_result(op, converted);
}

/// Makes `op` yield its address in `space`, and casts that to what its users expect.
fn place_in_space(rewriter: &mut Rewriter, op: OpId, space: AddressSpace) {
    let old = rewriter.body.result(op);
    let expected = rewriter.space_of(old);
    if expected == space {
        return rewriter.place(op);
    }
    let pointee = rewriter.pointee_of(old);
    let ty = rewriter.module.types.pointer_in(pointee, space);
    let same_op = rewriter.body[op].op.clone();
    let address = rewriter.value(same_op, ty);
    let cast = rewriter.cast_space(address, expected);
    rewriter.replace_value(old, cast);
}
