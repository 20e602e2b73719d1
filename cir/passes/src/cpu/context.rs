//! Answers what device code asks about its place in the grid, from the [`Block`] that is running.
//!
//! Every device function takes the block's address as a last named parameter. A function of the C library that
//! is called through a pointer gets one too, and does not notice.

use std::mem::offset_of;

use chevronc_abi::Block;
use chevronc_cir::{
    BinaryKind, Body, Callee, CastKind, ConstantValue, FunctionType, GpuOp, GridQuantity, Module, Op, OpId,
    ParameterAttributes, Promise, SymbolId, Type, TypeId, Types, ValueId,
};
use cranelift_entity::SecondaryMap;

use super::link::is_device_symbol;
use super::shared::{Placement, SharedMemory};
use crate::support::rewrite::{Rewriter, edit};

/// What holds for all functions of a module.
pub struct Contexts<'a> {
    pub shared: &'a SharedMemory,
    pub warp_size: u32,
    /// For each function that takes the block, that parameter's position.
    positions: SecondaryMap<SymbolId, Option<usize>>,
}

/// Where one function finds its answers.
#[derive(Clone, Copy)]
pub struct Context {
    pub block: ValueId,
    /// An entry has the thread's index at hand.
    pub kernel: Option<(SymbolId, [ValueId; 3])>,
}

impl<'a> Contexts<'a> {
    pub fn new(module: &Module, shared: &'a SharedMemory, warp_size: u32) -> Self {
        let mut positions = SecondaryMap::new();
        for (id, symbol) in module.symbols.iter().filter(|(_, symbol)| is_device_symbol(symbol)) {
            positions[id] = module.types.as_function(symbol.ty).map(|function| function.parameters.len());
        }
        Contexts { shared, warp_size, positions }
    }

    /// Gives a device function its parameter. Any other symbol is left alone.
    pub fn pass_to_function(&self, module: &mut Module, function: SymbolId) {
        if self.positions[function].is_none() {
            return;
        }
        module.symbols[function].ty = with_block(&mut module.types, module.symbols[function].ty);
        if let Some(mut body) = module.symbols.take_body(function) {
            let block = body.add_parameter(body.entry(), TypeId::VOID_POINTER);
            let body = self.apply(module, body, Context { block, kernel: None });
            module.symbols.set_body(function, body);
        }
    }

    pub fn apply(&self, module: &mut Module, body: Body, context: Context) -> Body {
        let may_ask =
            |op: &Op| matches!(op, Op::Gpu(_) | Op::Call(_) | Op::GetGlobal { .. } | Op::Const { .. });
        edit(module, body, |rewriter| {
            rewriter.replace_each(may_ask, |rewriter, op| match self.answer(rewriter, op, context) {
                Some(answer) => rewriter.replace_result(op, answer),
                None => {
                    self.pass_in_call(rewriter, op, context.block);
                    rewriter.place(op);
                }
            });
        })
    }

    fn answer(&self, rewriter: &mut Rewriter, op: OpId, context: Context) -> Option<ValueId> {
        let (variable, offset) = match rewriter.body[op].op {
            Op::Gpu(query) => return Some(self.query(rewriter, query, context)),
            Op::GetGlobal { symbol } => (symbol, 0),
            Op::Const { value } => match &rewriter.module.constants[value].value {
                ConstantValue::GlobalView(view) => (view.symbol, rewriter.module.view_offset(view)),
                _ => return None,
            },
            _ => return None,
        };
        let (field, start) =
            match self.shared.placement(context.kernel.map(|(kernel, _)| kernel), variable)? {
                Placement::Static(start) => (offset_of!(Block, static_shared), start),
                Placement::Dynamic => (offset_of!(Block, dynamic_shared), 0),
            };
        let area = rewriter.load_field(context.block, field, TypeId::VOID_POINTER);
        let address = rewriter.at_offset(area, u64::from(start).wrapping_add_signed(offset), TypeId::U8);
        let ty = rewriter.type_of(rewriter.body.result(op));
        let kind =
            if rewriter.module.types.as_int(ty).is_some() { CastKind::PtrToInt } else { CastKind::Bitcast };
        Some(rewriter.cast(kind, address, ty))
    }

    fn query(&self, rewriter: &mut Rewriter, query: GpuOp, context: Context) -> ValueId {
        match query {
            GpuOp::Dimension { quantity, axis } => dimension(rewriter, context, quantity, axis as usize),
            GpuOp::WarpSize => rewriter.int(TypeId::U32, self.warp_size.into()),
            GpuOp::LaneId => {
                let number = thread_number(rewriter, context);
                rewriter.with_constant(BinaryKind::And, number, (self.warp_size - 1).into())
            }
            GpuOp::Clock => read_clock(rewriter),
            _ => unreachable!("barriers and warp operations have been cut"),
        }
    }

    fn pass_in_call(&self, rewriter: &mut Rewriter, op: OpId, block: ValueId) {
        let Op::Call(call) = &rewriter.body[op].op else { return };
        let (callee, position) = match call.callee {
            Callee::Direct(function) => match self.positions[function] {
                Some(position) => (call.callee, position),
                None => return,
            },
            Callee::Indirect(pointer) => {
                let ty = rewriter.pointee_of(pointer);
                let position = rewriter.module.types.as_function(ty).map_or(0, |ty| ty.parameters.len());
                let ty = with_block(&mut rewriter.module.types, ty);
                (Callee::Indirect(rewriter.cast_pointee(pointer, ty)), position)
            }
        };
        let Op::Call(call) = &mut rewriter.body[op].op else { return };
        call.callee = callee;
        call.arguments.insert(position, block);
        if position < call.attributes.parameters.len() {
            call.attributes.parameters.insert(position, ParameterAttributes::NONE);
        }
    }
}

fn with_block(types: &mut Types, function: TypeId) -> TypeId {
    let source = types.as_function(function).expect("the type is a function's");
    let parameters = source.parameters.iter().copied().chain([TypeId::VOID_POINTER]).collect();
    types.intern(Type::Function(FunctionType {
        parameters,
        result: source.result,
        variadic: source.variadic,
    }))
}

pub fn read_clock(rewriter: &mut Rewriter) -> ValueId {
    rewriter.call_library("__chevronc_clock", &[], TypeId::U64).expect("the function has a result")
}

fn dimension(rewriter: &mut Rewriter, context: Context, quantity: GridQuantity, axis: usize) -> ValueId {
    match (quantity, context.kernel) {
        (GridQuantity::ThreadId, Some((_, index))) => index[axis],
        _ => load_dimension(rewriter, context.block, quantity, axis),
    }
}

pub fn load_dimension(
    rewriter: &mut Rewriter,
    block: ValueId,
    quantity: GridQuantity,
    axis: usize,
) -> ValueId {
    let field = match quantity {
        GridQuantity::ThreadId => offset_of!(Block, thread_index),
        GridQuantity::BlockId => offset_of!(Block, block_index),
        GridQuantity::BlockDim => offset_of!(Block, block_size),
        GridQuantity::GridDim => offset_of!(Block, grid_size),
    };
    load_axis(rewriter, block, field, axis)
}

/// The thread's place in its block, with x varying fastest.
fn thread_number(rewriter: &mut Rewriter, context: Context) -> ValueId {
    let z = dimension(rewriter, context, GridQuantity::ThreadId, 2);
    [1, 0].into_iter().fold(z, |outer, axis| {
        let size = dimension(rewriter, context, GridQuantity::BlockDim, axis);
        let index = dimension(rewriter, context, GridQuantity::ThreadId, axis);
        let passed = rewriter.binary(BinaryKind::Mul, outer, size, Promise::None);
        rewriter.binary(BinaryKind::Add, passed, index, Promise::None)
    })
}

/// Reads the `[u32; 3]` that lies `offset` bytes past `base`.
pub fn load_triple(rewriter: &mut Rewriter, base: ValueId, offset: usize) -> [ValueId; 3] {
    [0, 1, 2].map(|axis| load_axis(rewriter, base, offset, axis))
}

fn load_axis(rewriter: &mut Rewriter, base: ValueId, offset: usize, axis: usize) -> ValueId {
    rewriter.load_field(base, offset + axis * size_of::<u32>(), TypeId::U32)
}
