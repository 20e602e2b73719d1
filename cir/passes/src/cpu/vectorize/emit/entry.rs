//! The two functions of a vectorised kernel.
//!
//! The *entry* has the signature of every [`KernelEntry`](chevronc_abi::KernelEntry). It unpacks the block and the
//! arguments for the *body*, whose parameters can then promise LLVM that shared memory and frames overlap nothing.

use std::mem::offset_of;

use chevronc_abi::{Block, VectorFacts};
use chevronc_cir::{Body, Inlining, Module, Op, ParameterAttributes, Symbol, SymbolId, TypeId};

use super::vectors::Vectors;
use super::{Parameters, rounds};
use crate::cpu::debugging::inline_into_new_function;
use crate::cpu::entry::load_argument;
use crate::cpu::vectorize::plan::Plan;
use crate::cpu::vectorize::read::leaves::scalar;
use crate::cpu::vectorize::{Rows, Vectorized};
use crate::support::rewrite::{Rewriter, edit};
use crate::support::symbols::make_local;
use crate::support::tidy::tidy;

/// The body takes these fields of the block, the kernel's arguments and, as every device function does, the block.
const AREAS: [usize; 3] =
    [offset_of!(Block, static_shared), offset_of!(Block, dynamic_shared), offset_of!(Block, frames)];

pub fn emit(module: &mut Module, kernel: SymbolId, plan: &Plan) -> Vectorized {
    let Rows { level, shape, lanes } = plan.rows;
    let declared =
        &module.types.as_function(module.symbols[kernel].ty).expect("a kernel is a function").parameters;
    let types: Vec<TypeId> =
        declared.iter().map(|&ty| scalar(&module.types, ty).expect("it has been read")).collect();

    let mut frame_size = 0;
    let parameters = [&AREAS.map(|_| TypeId::VOID_POINTER)[..], &types, &[TypeId::VOID_POINTER]].concat();
    let body = define(module, kernel, "rows", &parameters, |rewriter| {
        let &[static_shared, dynamic_shared, frames, ref arguments @ .., block] = rewriter.body.parameters()
        else {
            unreachable!("the pointers are always there")
        };
        let parameters =
            Parameters { block, static_shared, dynamic_shared, frames, arguments: arguments.to_vec() };
        rewriter.location = rewriter.module.symbols[kernel].location;
        frame_size = rounds::run_block(Vectors { rewriter, lanes }, plan, parameters);
    });
    let function = module.symbols[body].function_mut();
    function.inlining = Some(Inlining::NoInline);
    let is_argument = |index| (AREAS.len()..AREAS.len() + types.len()).contains(&index);
    let attributes =
        |index| ParameterAttributes { noalias: !is_argument(index), ..ParameterAttributes::NONE };
    function.attributes.parameters = (0..parameters.len()).map(attributes).collect();
    function.attributes.target.insert("target-features".into(), level.llvm_features().into());

    let entry = define_entry(module, kernel, body, &types);
    Vectorized { entry, facts: VectorFacts { level, shape, lanes, frame_size } }
}

fn define_entry(module: &mut Module, kernel: SymbolId, body: SymbolId, types: &[TypeId]) -> SymbolId {
    let attributes = module.symbols[kernel].as_function().expect("a kernel is a function").attributes.clone();
    let parameters = [TypeId::VOID_POINTER, module.types.pointer(TypeId::VOID_POINTER)];
    define(module, kernel, "vector", &parameters, |rewriter| {
        let (block, array) = (rewriter.body.parameters()[0], rewriter.body.parameters()[1]);
        let mut arguments =
            AREAS.map(|field| rewriter.load_field(block, field, TypeId::VOID_POINTER)).to_vec();
        arguments.extend(
            types
                .iter()
                .enumerate()
                .map(|(index, &ty)| load_argument(rewriter, array, &attributes, index, ty)),
        );
        arguments.push(block);
        rewriter.call(body, &arguments);
        rewriter.effect(Op::Return { value: None });
    })
}

/// A function that is named after the kernel.
fn define(
    module: &mut Module,
    kernel: SymbolId,
    suffix: &str,
    parameters: &[TypeId],
    fill: impl FnOnce(&mut Rewriter),
) -> SymbolId {
    let (name, location) = (
        format!("{}.{suffix}", module.symbols[kernel].name()),
        module.symbols[kernel].location.without_scope(),
    );
    let mut symbol = Symbol::function(name, module.types.function(parameters, TypeId::VOID), location);
    make_local(&mut symbol);
    let mut body = edit(module, Body::new(parameters), |rewriter| {
        rewriter.location = location;
        fill(rewriter);
    });
    tidy(&mut body);
    if module.debug.is_some() {
        symbol.location.scope = inline_into_new_function(module, kernel, &mut body);
    }
    let function = module.symbols.add(symbol);
    module.symbols.set_body(function, body);
    function
}
