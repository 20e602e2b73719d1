//! AMD's `printf`: a message to the host, built by one call of the device library for each argument.
//!
//! The host cannot read device memory while it formats, so each `%s` argument is sent as its text.

use chevronc_cir::{
    Access, Align, BinaryKind, Body, CastKind, ConstantValue, Module, Op, OpId, Predicate, Promise, SymbolId,
    TypeId, ValueId,
};
use cranelift_entity::SecondaryMap;

use super::is_printf;
use crate::support::rewrite::{Rewriter, edit, for_each_body};
use crate::support::spaces::Spaces;

/// How many values `__ockl_printf_append_args` has room for.
const VALUES_PER_CALL: usize = 7;

pub fn expand(module: &mut Module) {
    for_each_body(module, |module, _, body| {
        if !body.ops.values().any(|operation| is_printf(&operation.op)) {
            return body;
        }
        let symbols = symbols_pointed_to(&body);
        edit(module, body, |rewriter| {
            rewriter.replace_each(is_printf, |rewriter, op| {
                let operands = rewriter.body[op].op.operands();
                let format = symbols[operands[0]].and_then(|symbol| constant_text(rewriter.module, symbol));
                let strings = format.map(string_arguments).unwrap_or_default();
                send(rewriter, op, &operands, &strings);
            });
        })
    });
}

/// The symbol at whose start each value points, where only casts lie between.
fn symbols_pointed_to(body: &Body) -> SecondaryMap<ValueId, Option<SymbolId>> {
    let mut symbols = SecondaryMap::new();
    body.walk(Body::ROOT, &mut |op, operation| match operation.op {
        Op::GetGlobal { symbol } => symbols[body.result(op)] = Some(symbol),
        Op::Cast { operand, .. } => symbols[body.result(op)] = symbols[operand],
        _ => {}
    });
    symbols
}

fn constant_text(module: &Module, symbol: SymbolId) -> Option<&[u8]> {
    let global = module.symbols[symbol].as_global().filter(|global| global.constant)?;
    match &module.constants[global.initializer?].value {
        ConstantValue::Bytes(text) => Some(text),
        _ => None,
    }
}

/// For each argument that a format consumes, whether it is a string.
fn string_arguments(format: &[u8]) -> Vec<bool> {
    let mut strings = Vec::new();
    let mut in_conversion = false;
    for &byte in format {
        match byte {
            b'%' => in_conversion = !in_conversion,
            b'*' if in_conversion => strings.push(false),
            _ if in_conversion && b"diouxXfFeEgGaAcspn".contains(&byte) => {
                strings.push(byte == b's');
                in_conversion = false;
            }
            _ => {}
        }
    }
    strings
}

fn send(rewriter: &mut Rewriter, op: OpId, operands: &[ValueId], strings: &[bool]) {
    let version = rewriter.zero(TypeId::U64);
    let mut message = call(rewriter, "__ockl_printf_begin", &[version]);
    let is_string = std::iter::once(&true).chain(strings).chain(std::iter::repeat(&false));
    for (index, (&value, &is_string)) in operands.iter().zip(is_string).enumerate() {
        let is_last = rewriter.int(TypeId::S32, (index + 1 == operands.len()).into());
        message = if is_string && rewriter.module.types.pointee(rewriter.type_of(value)).is_some() {
            append_string(rewriter, message, value, is_last)
        } else {
            append_value(rewriter, message, value, is_last)
        };
    }
    let count = rewriter.cast(CastKind::Integral, message, TypeId::S32);
    rewriter.replace_result(op, count);
}

fn append_value(rewriter: &mut Rewriter, message: ValueId, value: ValueId, is_last: ValueId) -> ValueId {
    let mut arguments = vec![message, rewriter.int(TypeId::S32, 1), rewriter.widen_bits(value)];
    arguments.extend([rewriter.zero(TypeId::U64); VALUES_PER_CALL - 1]);
    arguments.push(is_last);
    call(rewriter, "__ockl_printf_append_args", &arguments)
}

fn append_string(rewriter: &mut Rewriter, message: ValueId, string: ValueId, is_last: ValueId) -> ValueId {
    let generic = Spaces::of(rewriter.module).generic;
    let text = rewriter.module.types.pointer_in(TypeId::S8, generic);
    let string = rewriter.convert_pointer(string, text);
    let length = length_with_terminator(rewriter, string);
    call(rewriter, "__ockl_printf_append_string_n", &[message, string, length, is_last])
}

/// Zero for a null pointer.
fn length_with_terminator(rewriter: &mut Rewriter, string: ValueId) -> ValueId {
    let slot = rewriter.stack_slot(TypeId::U64, "length", Align::new(8));
    let zero = rewriter.zero(TypeId::U64);
    rewriter.store(zero, slot, Access::NATURAL);
    let condition = rewriter.cast(CastKind::PtrToBool, string, TypeId::BOOL);
    let then = rewriter.region(|builder| {
        let body = builder.region(|_| {});
        let condition = builder.region(|builder| {
            let length = builder.load(slot, Access::NATURAL);
            let one = builder.int(TypeId::U64, 1);
            let longer = builder.binary(BinaryKind::Add, length, one, Promise::None);
            builder.store(longer, slot, Access::NATURAL);
            let address = builder.ptr_stride(string, length);
            let character = builder.load(address, Access::NATURAL);
            let terminator = builder.zero(TypeId::S8);
            let condition = builder.compare(Predicate::Ne, character, terminator);
            builder.effect(Op::Condition { condition });
        });
        builder.effect(Op::While { condition, body });
    });
    rewriter.effect(Op::If { condition, then, otherwise: None });
    rewriter.load(slot, Access::NATURAL)
}

fn call(rewriter: &mut Rewriter, function: &str, arguments: &[ValueId]) -> ValueId {
    rewriter.call_library(function, arguments, TypeId::U64).expect("the function has a result")
}
