//! Gives C's math functions one meaning in kernels, whatever the host's library does.
//!
//! What hardware computes exactly becomes an operation. The rest is renamed to the function of [`chevronc_math`], so
//! that LLVM does not know it, and neither folds nor rewrites a call. Only `frexp` and a few others that are exact in
//! every library stay the host's.

use chevronc_abi::Vendor;
use chevronc_cir::{BinaryKind, Body, Inlining, MathFunction, Module, Op, Predicate, Promise};
use chevronc_cir::{FunctionType, SymbolId, TypeId, ValueId};
use chevronc_math::{PREFIX, has_function};
use rustc_hash::FxHashMap;

use super::link::is_device_symbol;
use crate::arithmetic::clamping_cast;
use crate::support::references::direct_callee;
use crate::support::rewrite::{Rewriter, edit, replace_in_module};
use crate::support::symbols::make_local;

#[derive(Clone, Copy)]
enum Exact {
    Operation(MathFunction),
    /// Rounds in this way, and converts to `long`.
    ToLong(MathFunction),
}

pub fn bind_functions(module: &mut Module, vendor: Vendor) {
    let mut exact = FxHashMap::default();
    for function in module.symbols.ids() {
        let symbol = &module.symbols[function];
        let Some(ty) = module.types.as_function(symbol.ty).filter(|_| !is_device_symbol(symbol)) else {
            continue;
        };
        let library_name = format!("{PREFIX}{}", symbol.name());
        let stem = ty.parameters.first().and_then(|&ty| stem(symbol.name(), ty));
        if let Some(meaning) = stem.and_then(Exact::named).filter(|meaning| meaning.has_type(ty)) {
            exact.insert(function, meaning);
            // The body serves calls through a pointer.
            define(module, function, |rewriter, operands| meaning.compute(rewriter, operands, vendor));
        } else if stem == Some("pow") && ty.parameters[..] == [ty.result; 2] {
            define(module, function, |rewriter, operands| power(rewriter, &library_name, operands));
        } else if has_function(symbol.name()) && module.symbols.find(&library_name).is_none() {
            module.symbols.rename(function, library_name);
        }
    }
    if exact.is_empty() {
        return;
    }
    let meaning_of = |op: &Op| exact.get(&direct_callee(op)?);
    replace_in_module(
        module,
        |op| meaning_of(op).is_some(),
        |rewriter, call| {
            let op = &rewriter.body[call].op;
            let (meaning, operands) = (meaning_of(op).expect("it was wanted"), op.operands());
            let result = meaning.compute(rewriter, &operands, vendor);
            rewriter.replace_result(call, result);
        },
    );
}

/// The name for `double` of a function that takes `ty`.
pub fn stem(name: &str, ty: TypeId) -> Option<&str> {
    match ty {
        TypeId::FLOAT => name.strip_suffix('f'),
        TypeId::DOUBLE => Some(name),
        _ => None,
    }
}

impl Exact {
    fn named(stem: &str) -> Option<Exact> {
        Some(match stem {
            "fmin" => Exact::Operation(MathFunction::Fminnum),
            "fmax" => Exact::Operation(MathFunction::Fmaxnum),
            "fminnum" | "fmaxnum" => return None,
            "lrint" | "llrint" => Exact::ToLong(MathFunction::Rint),
            "lround" | "llround" => Exact::ToLong(MathFunction::Round),
            _ => Exact::Operation(stem.parse().ok()?),
        })
    }

    fn has_type(self, ty: &FunctionType) -> bool {
        match self {
            Exact::Operation(function) => ty.parameters[..] == vec![ty.result; function.operand_count()],
            Exact::ToLong(_) => ty.parameters.len() == 1 && ty.result == TypeId::S64,
        }
    }

    fn compute(self, rewriter: &mut Rewriter, operands: &[ValueId], vendor: Vendor) -> ValueId {
        let (Exact::Operation(function) | Exact::ToLong(function)) = self;
        let ty = rewriter.type_of(operands[0]);
        let result = rewriter.value(Op::Math { function, operands: operands.into() }, ty);
        match self {
            Exact::Operation(_) => result,
            Exact::ToLong(_) => clamping_cast(rewriter, result, TypeId::S64, vendor),
        }
    }
}

/// Many kernels square with `pow(x, 2)`. Once this is inlined there, only the product is left.
fn power(rewriter: &mut Rewriter, library_name: &str, operands: &[ValueId]) -> ValueId {
    let &[base, exponent] = operands else { unreachable!("the type has been checked") };
    let ty = rewriter.type_of(base);
    let [if_true, if_false, target] = [(); 3].map(|()| rewriter.new_block());
    let two = rewriter.float(ty, 2.0);
    let condition = rewriter.compare(Predicate::Eq, exponent, two);
    rewriter.effect(Op::BrCond { condition, if_true, if_false });

    rewriter.switch_to(if_true);
    let square = rewriter.binary(BinaryKind::Mul, base, base, Promise::None);
    rewriter.effect(Op::Br { target, arguments: [square].into() });

    rewriter.switch_to(if_false);
    let arguments = rewriter.call_library(library_name, operands, ty).into_iter().collect();
    rewriter.effect(Op::Br { target, arguments });

    rewriter.switch_to(target);
    rewriter.body.add_parameter(target, ty)
}

fn define(
    module: &mut Module,
    function: SymbolId,
    result: impl FnOnce(&mut Rewriter, &[ValueId]) -> ValueId,
) {
    let ty = module.types.as_function(module.symbols[function].ty).expect("it is a function");
    let body = Body::new(&ty.parameters);
    let body = edit(module, body, |rewriter| {
        let operands = rewriter.body.parameters().to_vec();
        let value = Some(result(rewriter, &operands));
        rewriter.effect(Op::Return { value });
    });
    module.symbols.set_body(function, body);
    make_local(&mut module.symbols[function]);
    module.symbols[function].function_mut().inlining = Some(Inlining::AlwaysInline);
}
