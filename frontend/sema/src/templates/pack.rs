//! Parameter packs and their expansions.
//!
//! A pattern is expanded by analysing its syntax once for each element. Nothing searches the pattern for
//! its packs beforehand: look-up meets them, picks the current element, and notes how many there are.

use std::cell::Cell;

use crate::prelude::*;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pack<'a> {
    /// What the parser takes each element for.
    pub kind: ast::NameKind,
    pub elements: &'a [Expanded<Entity<'a>>],
    has_open_element: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Expanded<T> {
    pub item: T,
    /// In a template's signature: the item stands for any number of elements.
    pub is_open: bool,
}

/// How far one expansion has got.
#[derive(Clone, Copy, Default)]
pub(crate) struct Expanding {
    pub index: usize,
    /// Absent until a pack has been met.
    length: Option<usize>,
    has_open_pack: bool,
    is_open: bool,
}

impl<'a> Sema<'a> {
    pub fn expand<T>(
        &mut self,
        at: TokenId,
        mut pattern: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<Expanded<T>>> {
        let state = self.alloc(Cell::new(Expanding::default()));
        let mut items = Vec::new();
        loop {
            let item = self.in_context(Context { expansion: Some(state), ..self.context }, &mut pattern);
            let now = state.get();
            match now.length {
                Some(0) => return Ok(items),
                None if item.is_ok() => {
                    bail!(self, at, diag::ExpansionWithoutPack)
                }
                _ => items.push(Expanded { item: item?, is_open: now.is_open }),
            }
            if now.length == Some(items.len()) {
                return Ok(items);
            }
            self.check_limit(Limit::PackLength, items.len(), at)?;
            state.set(Expanding { index: items.len(), is_open: false, ..now });
        }
    }

    /// The items of a pattern that may or may not be followed by `...`, outside any signature.
    pub fn expand_if<T>(
        &mut self,
        is_pack: bool,
        at: TokenId,
        mut pattern: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        if !is_pack {
            return Ok(vec![pattern(self)?]);
        }
        self.expand(at, pattern)?
            .into_iter()
            .map(|it| if it.is_open { Err(Error::Dependent) } else { Ok(it.item) })
            .collect()
    }

    /// The element of `pack` that the expansion in progress has reached.
    pub fn current_pack_element(&self, pack: &Pack<'a>, at: TokenId) -> Result<Entity<'a>> {
        let Some(state) = self.context.expansion.or_else(|| self.expansion_of_closure()) else {
            bail!(self, at, diag::UnexpandedPack(at));
        };
        let (mut now, count) = (state.get(), pack.elements.len());
        now.has_open_pack |= pack.has_open_element;
        if now.length.is_some_and(|length| length != count && !now.has_open_pack) {
            bail!(self, at, diag::PackLengthMismatch);
        }
        let element = pack.elements.get(now.index).or(pack.elements.last());
        now.length = Some(if count == 0 { 0 } else { now.length.unwrap_or(0).max(count) });
        now.is_open |= element.is_some_and(|element| element.is_open);
        state.set(now);
        element.map(|element| element.item).ok_or(Error::EmptyPack)
    }

    pub fn pack_of(&self, kind: ast::NameKind, elements: &[Expanded<Entity<'a>>]) -> Entity<'a> {
        let has_open_element = elements.iter().any(|element| element.is_open);
        Entity::Pack(self.alloc(Pack { kind, elements: self.alloc_slice(elements), has_open_element }))
    }

    /// The elements of the pack that `sizeof...` or a capture names.
    pub(super) fn pack_named(&mut self, name: Symbol, at: TokenId) -> Result<&'a [Expanded<Entity<'a>>]> {
        match self.lookup(Key::Word(name), at, crate::names::LookupKind::WholePacks)?[..] {
            [Entity::Pack(pack)] => Ok(pack.elements),
            _ => bail!(self, at, diag::NotAPack(name)),
        }
    }

    pub fn size_of_pack(&mut self, name: Symbol, at: TokenId) -> Result<Operand<'a>> {
        match self.pack_named(name, at)? {
            elements if elements.iter().any(|element| element.is_open) => Err(Error::Dependent),
            elements => Ok(self.integer(Type::SIZE, elements.len() as i128, at)),
        }
    }

    /// `(left op ... op right)`, where one side may be missing.
    pub fn fold_expression(
        &mut self,
        operator: BinaryOperator,
        left: Option<&'a ast::Expression<'a>>,
        right: Option<&'a ast::Expression<'a>>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let is_right_fold = self.pack_side(left, right) == PackSide::Left;
        let (pattern, initial) = if is_right_fold { (left, right) } else { (right, left) };
        let pattern = pattern.expect("a fold has an operand");
        let mut operands = self.expand_if(true, at, |sema| sema.clause(pattern))?;
        self.check_limit(Limit::ExpressionDepth, operands.len(), at)?;
        if is_right_fold {
            operands.reverse();
        }
        let initial = initial.map(|initial| self.clause(initial)).transpose()?;
        let mut operands = initial.into_iter().chain(operands);
        let Some(first) = operands.next() else { return self.empty_fold(operator, at) };
        let result = operands.try_fold(first, |so_far, next| {
            let (left, right) = if is_right_fold { (next, so_far) } else { (so_far, next) };
            self.binary(operator, left, right, at).map(Clause::Value)
        })?;
        self.value_of(result)
    }

    pub(super) fn pack_side(
        &mut self,
        left: Option<&'a ast::Expression<'a>>,
        right: Option<&'a ast::Expression<'a>>,
    ) -> PackSide {
        let is_left = right.is_none() || left.is_some_and(|left| self.holds_pack(left));
        if is_left { PackSide::Left } else { PackSide::Right }
    }

    /// Whether an expression names a pack that it does not expand itself.
    fn holds_pack(&mut self, expression: &'a ast::Expression<'a>) -> bool {
        let state = self.alloc(Cell::new(Expanding::default()));
        let context =
            Context { expansion: Some(state), is_evaluated: false, errors: ErrorMode::Probe, ..self.context };
        self.in_context(context, |sema| {
            if let Err(Error::Dependent) = sema.clause(expression) {
                sema.dependent_expression(expression).ok();
            }
        });
        state.get().length.is_some()
    }

    fn empty_fold(&self, operator: BinaryOperator, at: TokenId) -> Result<Operand<'a>> {
        match operator {
            BinaryOperator::Logical(operator) => {
                Ok(self.integer(Type::BOOL, (operator == LogicalOperator::And).into(), at))
            }
            BinaryOperator::Comma => Ok(self.void_value(at)),
            _ => bail!(self, at, diag::EmptyFold(operator)),
        }
    }
}

/// The arguments, with each pack replaced by its elements.
pub(crate) fn flattened<'a>(arguments: &[TemplateArgument<'a>]) -> SmallVec<[TemplateArgument<'a>; 4]> {
    let mut all = SmallVec::new();
    for &argument in arguments {
        match argument {
            TemplateArgument::Pack(elements) => all.extend_from_slice(elements),
            _ => all.push(argument),
        }
    }
    all
}
