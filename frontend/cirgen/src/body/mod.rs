//! Generates the body of one function.
//!
//! An expression is generated in one of four ways: as a [`Place`], as a scalar value, into an object that it
//! initialises, or only for its effects.

mod aggregate;
mod allocation;
mod arithmetic;
mod asm;
mod atomic_hints;
mod atomic_object;
mod builtin;
mod call;
mod class;
mod cleanup;
mod conversion;
mod copy;
mod debug;
mod destroying_delete;
mod destruction;
mod dynamic;
mod exception;
mod local;
mod loops;
mod place;
mod scalar;
mod scope;
mod statement;
mod switch;
mod thread_position;
mod unfinished;
mod update;
mod vector;
mod vector_memory;

pub use call::Invocation;
use chevronc_cir::{
    Access, AddressSpace, Align, Architecture, AtomicHints, BlockId, Body, Builder, Cursor, LanguageSpace,
    Op, SlotRole, SymbolId, TypeId, ValueId,
};
use chevronc_sema::tree::{
    Expression, FunctionId, FunctionName, Lifetime, Owner, Program, RecordId, TokenId, Type, VariableId,
};
pub use cleanup::Cleanup;
use cleanup::Cleanups;
use debug::Scopes;
pub use place::Place;
use place::Role;
use rustc_hash::FxHashMap;

use crate::generator::Generator;
use crate::types::SizeLimit;
use crate::variant::Variant;

pub struct BodyGenerator<'g, 'a> {
    pub unit: &'g mut Generator<'a>,
    pub program: &'a Program<'a>,
    pub symbol: SymbolId,
    /// Where the next operation comes from.
    pub at: TokenId,
    /// The token that the cursor's location was last worked out for.
    located: TokenId,
    cursor: Cursor,

    locals: FxHashMap<VariableId, Place>,
    result: Outcome,
    named_result: Option<NamedResult>,
    this: Option<This>,
    /// In a constructor, its class.
    constructed_class: Option<RecordId>,
    /// In the constructor or destructor of a base that has virtual bases.
    vtt: Option<ValueId>,
    /// A base's initialiser is being generated, and whatever it shows `this` to may look for a virtual base.
    is_before_vtables: bool,
    /// The innermost record whose braced initialiser is being generated.
    enclosing_aggregate: Option<ValueId>,

    /// The first block of the innermost scope, which holds its stack slots.
    slot_block: BlockId,
    cleanups: Cleanups,
    scopes: Scopes,
    /// What the latest handler has caught.
    caught: Option<ValueId>,
    /// The type of what the innermost switch tests.
    switch_type: Option<TypeId>,
    temporary_counts: [u32; 2],
    has_reported_long_double: bool,
    /// Whether signed arithmetic wraps around here.
    wraps: bool,
    /// What `[[clang::atomic]]` has said of the blocks around here.
    atomic_hints: Option<AtomicHints>,
}

/// Where `return` puts its value.
#[derive(Clone, Copy)]
enum Outcome {
    Nothing,
    /// A slot of the function's own, which is loaded to return it.
    Value(Place),
    /// The caller's object.
    InPlace(Place),
}

/// A local variable that lives in the result's place.
#[derive(Clone, Copy)]
struct NamedResult {
    variable: VariableId,
    /// If it has a destructor, a flag that `return` clears to keep it alive.
    is_owned: Option<ValueId>,
}

#[derive(Clone, Copy)]
enum This {
    Parameter(ValueId),
    /// In a default member initialiser.
    Object(ValueId),
}

#[derive(Clone, Copy)]
enum Temporary {
    /// An argument, or an aggregate that is computed for a moment.
    Aggregate,
    /// One that a reference may be bound to.
    Materialized(Lifetime),
}

impl<'g, 'a> BodyGenerator<'g, 'a> {
    /// Starts the body of `symbol`. Its parameters are left alone.
    pub fn new(unit: &'g mut Generator<'a>, symbol: SymbolId, at: TokenId) -> Self {
        let function =
            unit.module.types.as_function(unit.module.symbols[symbol].ty).expect("it is a function");
        let body = Body::new(&function.parameters);
        Self {
            program: unit.program,
            wraps: unit.options.wraps_signed,
            atomic_hints: unit.options.atomic_hints,
            symbol,
            at,
            located: at,
            slot_block: body.entry(),
            cursor: Cursor::new(body, unit.location(at)),
            unit,
            locals: FxHashMap::default(),
            result: Outcome::Nothing,
            this: None,
            constructed_class: None,
            vtt: None,
            is_before_vtables: false,
            enclosing_aggregate: None,
            cleanups: Cleanups::default(),
            scopes: Scopes::none(),
            caught: None,
            named_result: None,
            switch_type: None,
            temporary_counts: [0; 2],
            has_reported_long_double: false,
        }
    }

    /// Starts the body of a declared function, with each parameter in its place.
    pub fn for_function(
        unit: &'g mut Generator<'a>,
        id: FunctionId,
        symbol: SymbolId,
        variant: Option<Variant>,
    ) -> Self {
        let program = unit.program;
        let mut this = Self::new(unit, symbol, program[id].at);
        let mut incoming = this.parameters().into_iter();
        let mut next = || incoming.next().expect("the body has the function's parameters");

        let result = program.signature(id).result;
        if this.unit.is_passed_by_address(result) {
            this.result = Outcome::InPlace(Place::new(next(), this.unit.align_of(result)));
        }
        let this_slot = program[id].has_this.then(|| {
            let object = match variant {
                Some(Variant::Thunk(thunk)) => this.adjust_this(next(), thunk.this),
                _ => next(),
            };
            this.receive_this(object)
        });
        if variant == Some(Variant::Base) && this.unit.base_variant_takes_vtt(id) {
            this.vtt = Some(next());
        }
        for &parameter in program[id].body.expect("the function is defined").parameters {
            this.receive_parameter(id, parameter, next());
        }
        if !result.is_void() && matches!(this.result, Outcome::Nothing) {
            this.result = Outcome::Value(this.slot(result, "__retval"));
        }
        this.describe_function(id, this_slot);
        this
    }

    pub fn receive_this(&mut self, value: ValueId) -> ValueId {
        let ty = self.cursor.type_of(value);
        let slot = self.raw_slot(ty, "this", self.unit.module.types.align_of(ty), SlotRole::Initialized);
        self.build().store(value, slot, Access::NATURAL);
        self.this = Some(This::Parameter(slot));
        slot
    }

    pub fn function_body(&mut self, id: FunctionId) {
        let body = self.program[id].body.expect("the function is defined");
        let is_in_memory = |&variable: &VariableId| {
            self.unit.is_aggregate(self.program[variable].ty)
                && self.program[variable].minimum_alignment.is_none()
                && self.program[variable].symbol.cleanup.is_none()
        };
        self.named_result =
            body.named_result.filter(is_in_memory).map(|variable| NamedResult { variable, is_owned: None });
        let generate = |this: &mut Self| match (this.program[id].name, this.program[id].owner) {
            (FunctionName::Constructor, Owner::Record(class)) => {
                this.constructor_body(class, body.statements)
            }
            (FunctionName::Destructor, Owner::Record(class)) => this.destructor_body(class, body.statements),
            _ => this.statements(body.statements),
        };
        let exception_list = if self.has_exceptions() { body.exception_list } else { &[] };
        self.try_if_handled(|this| this.try_if_handled(generate, body.handlers), exception_list);
        self.at = body.closing_brace;
    }

    /// Hands the body to its symbol.
    pub fn finish(mut self) {
        self.close_cleanups(0);
        if !self.cursor.is_terminated() {
            self.return_nothing();
        }
        self.unit.module.symbols.set_body(self.symbol, self.cursor.finish());
    }

    /// `main` must return zero here. In other functions the value is undefined, and zero keeps the optimiser
    /// from concluding that this path is never taken.
    fn return_nothing(&mut self) {
        let value = match self.result {
            Outcome::Nothing | Outcome::InPlace(_) => None,
            Outcome::Value(slot) => {
                let ty = self.build().pointee_of(slot.address);
                Some(self.build().zero(ty))
            }
        };
        self.build().effect(Op::Return { value });
    }

    pub fn parameters(&self) -> Vec<ValueId> {
        self.cursor.body.parameters().to_vec()
    }

    /// Appends operations that come from `self.at`.
    pub fn build(&mut self) -> Builder<'_> {
        if self.located != self.at {
            self.located = self.at;
            self.cursor.location = self.unit.location(self.at);
        }
        self.cursor.location.scope = self.scopes.current;
        self.cursor.build(&mut self.unit.module)
    }

    /// Runs `generate` with operations attributed to `at`.
    fn located<T>(&mut self, at: TokenId, generate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.at, at);
        let result = generate(self);
        self.at = outer;
        result
    }

    fn raw_slot(&mut self, ty: TypeId, name: &str, align: Align, role: SlotRole) -> ValueId {
        self.unit.check_size(ty, SizeLimit::Stack, self.at);
        let block = self.slot_block;
        self.build().alloca_in(block, ty, name, align, role)
    }

    /// A slot in `block` that is only loaded and stored, and so needs no generic address.
    fn private_slot(&mut self, block: BlockId, ty: TypeId, name: &str) -> ValueId {
        let space = match self.unit.targets(Architecture::Amdgpu) {
            true => AddressSpace::Language(LanguageSpace::OffloadPrivate),
            false => AddressSpace::Default,
        };
        let module = &mut self.unit.module;
        let (name, align) = (module.names.intern(name), module.types.align_of(ty));
        let pointer = module.types.pointer_in(ty, space);
        self.build().hoist(block, Op::Alloca { name, align, role: SlotRole::Plain, count: None }, pointer)
    }

    /// A stack slot in the innermost scope.
    fn slot(&mut self, ty: Type, name: &str) -> Place {
        let (lowered, align) = (self.unit.lower_type(ty), self.unit.align_of(ty));
        Place::new(self.raw_slot(lowered, name, align, SlotRole::Plain), align)
    }

    fn temporary_slot(&mut self, ty: Type, kind: Temporary) -> Place {
        let (prefix, count) = match kind {
            Temporary::Aggregate => ("agg.tmp", &mut self.temporary_counts[0]),
            Temporary::Materialized(_) => ("ref.tmp", &mut self.temporary_counts[1]),
        };
        let name = format!("{prefix}{count}");
        *count += 1;
        self.slot(ty, &name)
    }

    /// A new object that `prvalue` initialises, and that is destroyed at the end of its lifetime.
    fn temporary(&mut self, prvalue: &Expression<'a>, kind: Temporary) -> Place {
        let place = self.temporary_slot(prvalue.ty, kind);
        self.initialize(place, prvalue);
        if self.unit.destructor_of(prvalue.ty).is_some() {
            let lifetime = if let Temporary::Materialized(lifetime) = kind {
                lifetime
            } else {
                Lifetime::FullExpression
            };
            self.clean_up_temporary(Cleanup::Destroy(place, prvalue.ty), lifetime);
        }
        place
    }
}
