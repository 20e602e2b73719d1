//! The structure of a body: terminators, branches, labels, cases, and where values may be used.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

use super::dominance::Dominance;
use super::exceptions::check_unwinding;
use super::{Check, Verifier, require};
use crate::{
    BlockId, Body, CaseKind, ConstantId, ExceptionOp, Location, Name, Op, Operation, RegionId, Stage, TypeId,
    ValueId,
};

/// What the operations around a region allow inside it.
#[derive(Clone, Copy)]
struct Context {
    exit: Exit,
    can_break: bool,
    can_continue: bool,
    is_in_handler: bool,
    is_in_cleanup: bool,
    /// The innermost switch: its body, and the type of its value.
    switch: Option<(RegionId, TypeId)>,
}

/// How a region hands control back to its operation.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Never,
    Yield(TypeId),
    Condition,
}

/// A point in a region. A block's parameters are at step 0, and its operations count from 1.
#[derive(Clone, Copy)]
struct Point {
    region: RegionId,
    block: BlockId,
    step: u32,
}

struct Walker<'v, 'm> {
    verifier: &'v mut Verifier<'m>,
    body: &'m Body,
    result: TypeId,
    definitions: SecondaryMap<ValueId, Option<Point>>,
    /// The values that are exempt from dominance.
    slots: EntitySet<ValueId>,
    /// For each open region, the operation that the walk is at or inside.
    progress: SecondaryMap<RegionId, Option<Point>>,
    owners: SecondaryMap<BlockId, Option<RegionId>>,
    dominance: Dominance,
    labels: FxHashSet<Name>,
    gotos: Vec<(Name, Location)>,
    /// Each switch's case values so far, with `None` for its default.
    cases: FxHashSet<(RegionId, Option<ConstantId>)>,
}

pub(super) fn check_body<'m>(
    verifier: &mut Verifier<'m>,
    body: &'m Body,
    result: TypeId,
    location: Location,
) {
    let mut walker = Walker {
        verifier,
        body,
        result,
        definitions: SecondaryMap::with_capacity(body.values.len()),
        slots: EntitySet::new(),
        progress: SecondaryMap::new(),
        owners: SecondaryMap::new(),
        dominance: Dominance::default(),
        labels: FxHashSet::default(),
        gotos: Vec::new(),
        cases: FxHashSet::default(),
    };
    let context = Context {
        exit: Exit::Never,
        can_break: false,
        can_continue: false,
        is_in_handler: false,
        is_in_cleanup: false,
        switch: None,
    };
    walker.region(Body::ROOT, context, location);
    for (label, location) in walker.gotos.iter().filter(|(label, _)| !walker.labels.contains(label)) {
        let complaint = format!("there is no label '{}'", &walker.verifier.module.names[*label]);
        walker.verifier.report(*location, Err(complaint));
    }
}

impl Walker<'_, '_> {
    fn check(&mut self, location: Location, rule: impl FnOnce(&mut Self) -> Check) -> bool {
        let outcome = rule(self);
        let holds = outcome.is_ok();
        self.verifier.report(location, outcome);
        holds
    }

    fn region(&mut self, region: RegionId, context: Context, owner: Location) {
        if !self.check(owner, |walker| walker.enter(region)) {
            return;
        }
        let body = self.body;
        let mut is_sound = true;
        for &block in &body[region].blocks {
            let location = body[block].ops.last().map_or(owner, |&last| body[last].location);
            is_sound &= self.check(location, |walker| walker.edges(region, block));
        }
        if is_sound {
            self.dominance.add_region(body, region);
        }
        for &block in &body[region].blocks {
            for (step, &op) in (1..).zip(&body[block].ops) {
                let point = Point { region, block, step };
                self.progress[region] = Some(point);
                self.operation(&body[op], point, context);
            }
        }
        self.progress[region] = None;
    }

    /// Records the region's blocks and the values that they define.
    fn enter(&mut self, region: RegionId) -> Check {
        let body = self.body;
        let Some(&entry) = body[region].blocks.first() else { return Err("a region has no block".into()) };
        require!(
            region == Body::ROOT || body[entry].parameters.is_empty(),
            "a region's first block has parameters"
        );
        for &block in &body[region].blocks {
            require!(self.owners[block].replace(region).is_none(), "a block is in two places");
            for &parameter in &body[block].parameters {
                self.define(parameter, Point { region, block, step: 0 })?;
            }
            for (step, &op) in (1..).zip(&body[block].ops) {
                for result in body[op].results.iter() {
                    self.define(result, Point { region, block, step })?;
                    if matches!(body[op].op, Op::Alloca { count: None, .. }) && !self.is_flat() {
                        self.slots.insert(result);
                    }
                }
            }
        }
        Ok(())
    }

    fn define(&mut self, value: ValueId, point: Point) -> Check {
        require!(self.definitions[value].replace(point).is_none(), "a value is defined twice");
        Ok(())
    }

    fn is_flat(&self) -> bool {
        self.verifier.module.stage == Stage::Flat
    }

    fn edges(&self, region: RegionId, block: BlockId) -> Check {
        let body = self.body;
        let Some(terminator) = body.terminator(block) else { return Err("a block has no terminator".into()) };
        let arguments = if let Op::Br { arguments, .. } = terminator { &arguments[..] } else { &[] };
        for target in terminator.successors() {
            require!(self.owners[target] == Some(region), "a branch leaves its region");
            require!(target != body[region].blocks[0], "a branch targets its region's first block");
            let parameters = &body[target].parameters;
            let (given, wanted) = (arguments.len(), parameters.len());
            require!(
                given == wanted,
                "a branch passes {given} arguments to a block with {wanted} parameters"
            );
            for (&argument, &parameter) in arguments.iter().zip(parameters) {
                self.verifier.same("a branch's argument", body.type_of(argument), body.type_of(parameter))?;
            }
        }
        check_unwinding(body, terminator)
    }

    fn operation(&mut self, operation: &Operation, point: Point, context: Context) {
        let (body, location) = (self.body, operation.location);
        self.check(location, |walker| {
            operation.op.operands().iter().try_for_each(|&operand| walker.available(operand))
        });
        self.verifier.check(location, |verifier| verifier.operation_types(body, operation));
        self.check(location, |walker| walker.placement(operation, point, context));
        for region in operation.op.regions() {
            self.region(region, self.inner_context(operation, region, context), location);
        }
    }

    fn available(&self, value: ValueId) -> Check {
        let in_scope = self.definitions[value]
            .and_then(|definition| Some((definition, self.progress[definition.region]?)));
        let Some((definition, user)) = in_scope else {
            return Err("an operand is not defined in this region or one around it".into());
        };
        let dominates = if definition.block == user.block {
            definition.step < user.step
        } else {
            self.slots.contains(value) || self.dominance.dominates(definition.block, user.block)
        };
        require!(dominates, "an operand's definition does not dominate this use");
        Ok(())
    }

    fn inner_context(&self, owner: &Operation, region: RegionId, outer: Context) -> Context {
        let result = owner.results.first().map_or(TypeId::VOID, |result| self.body.type_of(result));
        let plain = Context { exit: Exit::Yield(result), ..outer };
        match owner.op {
            Op::While { condition, body }
            | Op::DoWhile { condition, body }
            | Op::For { condition, body, .. } => {
                if region == condition {
                    Context { exit: Exit::Condition, ..outer }
                } else if region == body {
                    Context { can_break: true, can_continue: true, ..plain }
                } else {
                    plain
                }
            }
            Op::Switch { value, .. } => {
                Context { can_break: true, switch: Some((region, self.body.type_of(value))), ..plain }
            }
            Op::Exception(ExceptionOp::Try { body, .. }) if region != body => {
                Context { is_in_handler: true, ..plain }
            }
            Op::CleanupScope { cleanup, .. } if region == cleanup => Context { is_in_cleanup: true, ..plain },
            _ => plain,
        }
    }

    /// Whether the operation may stand where it does.
    fn placement(&mut self, operation: &Operation, point: Point, context: Context) -> Check {
        let op = &operation.op;
        let is_last = point.step as usize == self.body[point.block].ops.len();
        require!(is_last || !op.is_terminator(), "a terminator is not at the end of its block");
        let is_structured = !op.regions().is_empty() || matches!(op, Op::Label { .. } | Op::Goto { .. });
        require!(!(is_structured && self.is_flat()), "structured control flow remains at the flat stage");
        let type_of = |value: Option<ValueId>| value.map_or(TypeId::VOID, |value| self.body.type_of(value));
        match *op {
            Op::Return { value } => self.verifier.same("the returned value", type_of(value), self.result)?,
            Op::Yield { value } => match context.exit {
                Exit::Yield(expected) => self.verifier.same("the yielded value", type_of(value), expected)?,
                Exit::Condition => {
                    return Err("a loop's condition ends in 'cir.condition', not 'cir.yield'".into());
                }
                Exit::Never => return Err("'cir.yield' has no operation to yield to".into()),
            },
            Op::Condition { .. } => {
                require!(context.exit == Exit::Condition, "'cir.condition' is outside a loop's condition")
            }
            Op::Break => require!(context.can_break, "'cir.break' is outside any loop or switch"),
            Op::Continue => require!(context.can_continue, "'cir.continue' is outside any loop"),
            Op::Goto { label } => self.gotos.push((label, operation.location)),
            Op::Label { name } => {
                require!(
                    self.labels.insert(name),
                    "there are two labels '{}'",
                    &self.verifier.module.names[name]
                );
                require!(point.step == 1, "a label is not at the start of its block");
                require!(!context.is_in_cleanup, "a label is in a cleanup");
            }
            Op::Exception(ExceptionOp::BeginCatch) => {
                require!(context.is_in_handler, "'cir.begin_catch' is outside any handler")
            }
            Op::Exception(ExceptionOp::LandingPad(_)) => {
                require!(point.step == 1, "a landing pad is not at the start of its block")
            }
            Op::Case { kind, ref values, .. } => self.case(kind, values, context)?,
            _ => {}
        }
        Ok(())
    }

    fn case(&mut self, kind: CaseKind, values: &[ConstantId], context: Context) -> Check {
        let Some((switch, ty)) = context.switch else {
            return Err("'cir.case' is outside any switch".into());
        };
        let count_fits = match kind {
            CaseKind::Default => values.is_empty(),
            CaseKind::Equal => values.len() == 1,
            CaseKind::Anyof => !values.is_empty(),
            CaseKind::Range => values.len() == 2,
        };
        require!(count_fits, "a case of kind '{kind}' cannot have {} values", values.len());
        values.iter().try_for_each(|&value| self.verifier.case_value(value, ty))?;
        let is_new = match kind {
            CaseKind::Default => self.cases.insert((switch, None)),
            CaseKind::Equal | CaseKind::Anyof => {
                values.iter().all(|&value| self.cases.insert((switch, Some(value))))
            }
            CaseKind::Range => true,
        };
        require!(is_new, "the switch has this case twice");
        Ok(())
    }
}
