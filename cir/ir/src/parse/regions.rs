//! Bodies, regions and blocks, and the names of values and blocks, which may be used before they are defined.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Parser, Result};
use crate::{Block, BlockId, Body, Location, Op, RegionId, TypeId, ValueId, print_type};

/// A name, and where it was written.
#[derive(Clone, Copy)]
pub(super) struct Spelled<'t> {
    text: &'t str,
    offset: usize,
}

/// Whatever walks regions does so by recursion, which must fit in the compiler's stack.
const MAX_DEPTH: u32 = 10_000;

pub(super) type ResultTypes = SmallVec<[TypeId; 2]>;

pub(super) struct FunctionState<'t> {
    body: Body,
    /// How many regions are open inside the function's own.
    depth: u32,
    /// The names in the open regions, and the order that they were defined in.
    values: FxHashMap<&'t str, ValueId>,
    value_order: Vec<&'t str>,
    /// A placeholder for each name that has been used and not yet defined, and the place of that use.
    pending: FxHashMap<&'t str, (ValueId, usize)>,
    resolved: FxHashMap<ValueId, ValueId>,
    /// The types written beside values. They are checked once every value is defined.
    annotations: Vec<(ValueId, TypeId, usize)>,
    /// The blocks of the innermost region, with the first use of each that has no label yet.
    blocks: FxHashMap<&'t str, (BlockId, Option<usize>)>,
}

impl Default for FunctionState<'_> {
    fn default() -> Self {
        FunctionState {
            body: Body::new(&[]),
            depth: 0,
            values: FxHashMap::default(),
            value_order: Vec::new(),
            pending: FxHashMap::default(),
            resolved: FxHashMap::default(),
            annotations: Vec::new(),
            blocks: FxHashMap::default(),
        }
    }
}

impl<'t> Parser<'t> {
    pub(super) fn body(&mut self, parameters: &[(Spelled<'t>, TypeId)]) -> Result<Body> {
        let entry = self.function.body.entry();
        for &(name, ty) in parameters {
            self.define_parameter(entry, name, ty)?;
        }
        self.blocks(Body::ROOT, entry)?;
        let FunctionState { mut body, pending, resolved, annotations, .. } =
            std::mem::take(&mut self.function);
        if let Some((name, (_, offset))) = pending.into_iter().min_by_key(|(_, (_, offset))| *offset) {
            return self.fail_at(offset, format!("use of undefined value '%{name}'"));
        }
        let resolve = |value| resolved.get(&value).copied().unwrap_or(value);
        body.remap_values(resolve);
        for (value, stated, offset) in annotations {
            let actual = body.type_of(resolve(value));
            if actual != stated {
                let [actual, stated] = [actual, stated].map(|ty| print_type(&self.module, ty));
                return self.fail_at(offset, format!("the value has type {actual}, not {stated}"));
            }
        }
        Ok(body)
    }

    /// A region inside an operation. If its last block has no terminator, it yields.
    pub(super) fn region(&mut self) -> Result<RegionId> {
        if self.function.depth == MAX_DEPTH {
            return self.fail(format!("regions are nested more than {MAX_DEPTH} deep"));
        }
        let location = self.position(self.offset);
        let region = self.function.body.new_region();
        let entry = self.function.body.new_block(region);
        self.function.depth += 1;
        let last = self.blocks(region, entry)?;
        self.function.depth -= 1;
        if self.function.body.terminator(last).is_none() {
            self.append(last, Op::Yield { value: None }, &[], location);
        }
        Ok(region)
    }

    /// Reads from `{` to `}`, and returns the last block.
    fn blocks(&mut self, region: RegionId, entry: BlockId) -> Result<BlockId> {
        let outer_blocks = std::mem::take(&mut self.function.blocks);
        let outer_values = self.function.value_order.len();
        self.expect("{")?;
        if self.is_at("^") {
            let label = self.between("", |parser| parser.spelled("^"), ":")?;
            self.function.blocks.insert(label.text, (entry, None));
        }
        let mut block = entry;
        while !self.eat("}") {
            if self.is_at("^") {
                block = self.block_label(region)?;
            } else {
                self.operation(block)?;
            }
        }
        let blocks = std::mem::replace(&mut self.function.blocks, outer_blocks);
        if let Some((offset, name)) =
            blocks.into_iter().filter_map(|(name, (_, used))| Some((used?, name))).min()
        {
            return self.fail_at(offset, format!("this region has no block '^{name}'"));
        }
        for name in self.function.value_order.drain(outer_values..) {
            self.function.values.remove(name);
        }
        Ok(block)
    }

    fn block_label(&mut self, region: RegionId) -> Result<BlockId> {
        let label = self.spelled("^")?;
        let block = self.block_named(label);
        if let Some((_, None)) = self.function.blocks.insert(label.text, (block, None)) {
            return self.fail_at(label.offset, format!("redefinition of '^{}'", label.text));
        }
        self.function.body[region].blocks.push(block);
        if self.is_at("(") {
            let parameter = |parser: &mut Self| {
                let (name, ty) = (parser.value_name()?, parser.after(":", Self::ty)?);
                parser.location(name.offset)?;
                parser.define_parameter(block, name, ty)
            };
            self.list("(", parameter, ")")?;
        }
        self.expect(":")?;
        Ok(block)
    }

    pub(super) fn successor(&mut self) -> Result<BlockId> {
        let label = self.spelled("^")?;
        Ok(self.block_named(label))
    }

    fn block_named(&mut self, label: Spelled<'t>) -> BlockId {
        let FunctionState { blocks, body, .. } = &mut self.function;
        blocks.entry(label.text).or_insert_with(|| (body.blocks.push(Block::default()), Some(label.offset))).0
    }

    fn operation(&mut self, block: BlockId) -> Result<()> {
        let start = self.offset;
        let names = if self.is_at("%") { self.list("", Self::value_name, "=")? } else { Vec::new() };
        let (op, types) = self.op()?;
        if !names.is_empty() && names.len() != types.len() {
            return self
                .fail_at(start, format!("the operation has {} results, not {}", types.len(), names.len()));
        }
        let location = self.location(start)?;
        let results = self.append(block, op, &types, location);
        names.into_iter().zip(results.iter()).try_for_each(|(name, value)| self.define(name, value))
    }

    fn append(&mut self, block: BlockId, op: Op, types: &[TypeId], location: Location) -> crate::Results {
        let body = &mut self.function.body;
        let op = body.new_op(op, types, location);
        body[block].ops.push(op);
        body[op].results
    }

    fn define_parameter(&mut self, block: BlockId, name: Spelled<'t>, ty: TypeId) -> Result<()> {
        let value = self.function.body.add_parameter(block, ty);
        self.define(name, value)
    }

    fn define(&mut self, name: Spelled<'t>, value: ValueId) -> Result<()> {
        if self.function.values.insert(name.text, value).is_some() {
            return self.fail_at(name.offset, format!("redefinition of '%{}'", name.text));
        }
        self.function.value_order.push(name.text);
        if let Some((placeholder, _)) = self.function.pending.remove(name.text) {
            self.function.resolved.insert(placeholder, value);
        }
        Ok(())
    }

    fn spelled(&mut self, sigil: &str) -> Result<Spelled<'t>> {
        Ok(Spelled { offset: self.offset, text: self.after(sigil, Self::word)? })
    }

    pub(super) fn value_name(&mut self) -> Result<Spelled<'t>> {
        if self.is_at("%") { self.spelled("%") } else { self.expected("a value") }
    }

    pub(super) fn value(&mut self) -> Result<ValueId> {
        let name = self.value_name()?;
        let FunctionState { values, pending, body, .. } = &mut self.function;
        Ok(values.get(name.text).copied().unwrap_or_else(|| {
            pending.entry(name.text).or_insert_with(|| (body.values.push(TypeId::VOID), name.offset)).0
        }))
    }

    /// Reads a type that is said to be that of `value`.
    pub(super) fn type_of(&mut self, value: ValueId) -> Result<TypeId> {
        let start = self.offset;
        let ty = self.ty()?;
        self.function.annotations.push((value, ty, start));
        Ok(ty)
    }
}
