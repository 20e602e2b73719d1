//! Restates `cir.dyn_cast` as calls of the C++ runtime (Itanium C++ ABI, 2.9.7).

use chevronc_cir::{
    Builder, Call, CallAttributes, Callee, CastKind, DynamicCast, DynamicCastKind, Module, Op, OpId, Promise,
    Stage, SymbolId, TypeId, UnaryKind, ValueId,
};

use crate::support::rewrite::{Rewriter, any_op, replace_in_module};

fn is_cast(op: &Op) -> bool {
    matches!(op, Op::DynamicCast { .. })
}

pub fn is_needed(module: &Module) -> bool {
    module.stage == Stage::Source && any_op(module, is_cast)
}

pub fn lower(module: &mut Module) {
    replace_in_module(module, is_cast, lower_cast);
}

fn lower_cast(rewriter: &mut Rewriter, op: OpId) {
    let Op::DynamicCast { object, cast } = rewriter.body[op].op.clone() else {
        unreachable!("only casts are replaced")
    };
    let ty = rewriter.type_of(rewriter.body.result(op));
    let result = match cast.kind {
        DynamicCastKind::Ptr => cast_pointer(rewriter, object, &cast, ty),
        DynamicCastKind::Ref => cast_reference(rewriter, object, &cast, ty),
    };
    rewriter.replace_result(op, result);
}

fn cast_pointer(builder: &mut Builder, object: ValueId, cast: &DynamicCast, ty: TypeId) -> ValueId {
    let condition = builder.cast(CastKind::PtrToBool, object, TypeId::BOOL);
    let if_true = builder.region(|builder| {
        let value = Some(search(builder, object, cast, ty));
        builder.effect(Op::Yield { value });
    });
    let if_false = builder.region(|builder| {
        let value = Some(builder.zero(ty));
        builder.effect(Op::Yield { value });
    });
    builder.value(Op::Ternary { condition, if_true, if_false }, ty)
}

fn cast_reference(builder: &mut Builder, object: ValueId, cast: &DynamicCast, ty: TypeId) -> ValueId {
    let found = search(builder, object, cast, ty);
    let is_found = builder.cast(CastKind::PtrToBool, found, TypeId::BOOL);
    let condition = builder.unary(UnaryKind::Not, is_found, Promise::None);
    let then = builder.region(|builder| {
        call(builder, cast.bad_cast_function, Vec::new(), TypeId::VOID);
        builder.effect(Op::Unreachable);
    });
    builder.effect(Op::If { condition, then, otherwise: None });
    found
}

fn search(builder: &mut Builder, object: ValueId, cast: &DynamicCast, ty: TypeId) -> ValueId {
    let byte_pointer = builder.module.types.pointer(TypeId::U8);
    let none = builder.module.zero_constant(byte_pointer);
    let object = builder.bitcast(object, TypeId::VOID_POINTER);
    let [from, to] = cast.classes.unwrap_or([none; 2]).map(|class| builder.constant(class));
    let hint = builder.constant(cast.offset_hint);
    let found = call(builder, cast.runtime_function, vec![object, from, to, hint], TypeId::VOID_POINTER);
    builder.bitcast(found.expect("the function has a result"), ty)
}

/// `<cxxabi.h>` declares the function with other types.
fn call(
    builder: &mut Builder,
    function: SymbolId,
    arguments: Vec<ValueId>,
    result: TypeId,
) -> Option<ValueId> {
    let parameters: Vec<_> = arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    let ty = builder.module.types.function(&parameters, result);
    if builder.module.symbols[function].ty == ty {
        return builder.call(function, &arguments);
    }
    let address = builder.get_global(function);
    let callee = Callee::Indirect(builder.cast_pointee(address, ty));
    builder.call_with(Call { callee, arguments, attributes: CallAttributes::default() })
}
