//! A kernel's entry: takes a block and the argument array, and runs the kernel's code for each thread.

use std::mem::offset_of;

use chevronc_abi::Block;
use chevronc_cir::{
    BlockId, Body, CallAttributes, Module, Op, ParameterAttributes, SymbolId, TypeId, ValueId,
};

use super::context::{Context, Contexts, load_triple};
use super::threads::{Counter, publish_thread_index, redirect_returns};
use super::{cut, debugging};
use crate::PassError;
use crate::offload::pauses::{Observers, Pauses};
use crate::support::rewrite::{Rewriter, edit};
use crate::support::tidy::tidy;

/// Turns a kernel into its entry, and returns the size of a thread's frame if the entry is resumable.
pub fn build(
    module: &mut Module,
    kernel: SymbolId,
    observers: &Observers,
    contexts: &Contexts,
) -> Result<Option<u32>, PassError> {
    let mut body = module.symbols.take_body(kernel).expect("the kernel is defined");
    debugging::inline_into_entry(module, kernel, &mut body);
    let pauses = Pauses::find(&body, observers);
    let argument_array = module.types.pointer(TypeId::VOID_POINTER);
    let parameters = [TypeId::VOID_POINTER, argument_array];
    let symbol = &mut module.symbols[kernel];
    symbol.ty = module.types.function(&parameters, TypeId::VOID);
    let location = symbol.location.without_scope();
    let attributes = std::mem::replace(&mut symbol.function_mut().attributes, entry_attributes());

    let mut outcome = None;
    let body = edit(module, body, |rewriter| {
        rewriter.location = location;
        let (code, block) = start_entry(rewriter, parameters, &attributes);
        outcome = Some(if pauses.is_empty() {
            Ok((run_each_thread(rewriter, code, block), None))
        } else {
            cut::run_ready_threads(rewriter, code, block, pauses).map(|(index, size)| (index, Some(size)))
        });
    });
    let (thread_index, frame_size) = outcome.expect("the edit has run")?;
    let context = Context { block: body.parameters()[0], kernel: Some((kernel, thread_index)) };
    let mut body = contexts.apply(module, body, context);
    tidy(&mut body);
    module.symbols.set_body(kernel, body);
    Ok(frame_size)
}

/// Nothing else reaches the block while the entry runs, so its fields may be read once.
fn entry_attributes() -> CallAttributes {
    let block = ParameterAttributes { noalias: true, ..ParameterAttributes::NOUNDEF };
    CallAttributes { parameters: vec![block, ParameterAttributes::NOUNDEF], ..CallAttributes::default() }
}

/// Opens a new first block, which holds the kernel's slots and reads its arguments. Returns the kernel's own
/// blocks, which are now outside the function, and the address of the [`Block`].
fn start_entry(
    rewriter: &mut Rewriter,
    parameters: [TypeId; 2],
    source: &CallAttributes,
) -> (Vec<BlockId>, ValueId) {
    let code = std::mem::take(&mut rewriter.body[Body::ROOT].blocks);
    let entry = rewriter.new_block();
    rewriter.switch_to(entry);
    let [block, arguments] = parameters.map(|ty| rewriter.body.add_parameter(entry, ty));
    let ops = std::mem::take(&mut rewriter.body[code[0]].ops);
    let is_slot = |&op: &_| matches!(rewriter.body.ops[op].op, Op::Alloca { count: None, .. });
    let (slots, rest) = ops.into_iter().partition(is_slot);
    rewriter.body[entry].ops = slots;
    rewriter.body[code[0]].ops = rest;
    for (index, parameter) in std::mem::take(&mut rewriter.body[code[0]].parameters).into_iter().enumerate() {
        let ty = rewriter.type_of(parameter);
        let value = load_argument(rewriter, arguments, source, index, ty);
        rewriter.replace_value(parameter, value);
    }
    (code, block)
}

/// Reads from the argument array what a kernel with these attributes takes for one parameter.
pub fn load_argument(
    rewriter: &mut Rewriter,
    array: ValueId,
    kernel: &CallAttributes,
    index: usize,
    ty: TypeId,
) -> ValueId {
    let offset = index * size_of::<*const ()>();
    if kernel.parameter(index).indirection.is_some() {
        return rewriter.load_field(array, offset, ty);
    }
    let address = rewriter.load_field(array, offset, TypeId::VOID_POINTER);
    rewriter.load_field(address, 0, ty)
}

/// The plain case: three nested loops. Returns the thread's index.
fn run_each_thread(rewriter: &mut Rewriter, code: Vec<BlockId>, block: ValueId) -> [ValueId; 3] {
    let [width, height, depth] = load_triple(rewriter, block, offset_of!(Block, block_size));
    let [z, y, x] = [(2, depth), (1, height), (0, width)].map(|(axis, limit)| {
        let counter = Counter::open(rewriter, limit);
        publish_thread_index(rewriter, block, axis, counter.value);
        counter
    });
    rewriter.branch(code[0]);
    rewriter.body[Body::ROOT].blocks.extend(&code);
    let next = rewriter.new_block();
    redirect_returns(rewriter, &code, next);
    rewriter.switch_to(next);
    [&x, &y, &z].iter().for_each(|counter| counter.close(rewriter));
    rewriter.effect(Op::Return { value: None });
    [x.value, y.value, z.value]
}
