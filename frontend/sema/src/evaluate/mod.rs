//! Constant evaluation: an interpreter of the typed tree.
//!
//! It accepts C++20's constant expressions, and what GCC and clang fold beyond them, such as `const`
//! floats and the address constants of C. Whatever it accepts has the value that running it would give.

mod arithmetic;
mod bits;
mod builtin;
mod call;
mod dynamic;
mod freeze;
mod heap;
mod initialize;
mod lifetime;
mod memory;
mod place;
mod reason;
mod scalar;
mod statement;
mod subobject;
mod value;

use std::cell::Cell;

pub(crate) use reason::{NotConstant, Reason};

use crate::tree::{Constant, Expression, FunctionId, Lifetime, Program, RecordId, TokenId, VariableId};
use call::Frame;
use heap::Allocation;
use lifetime::Cleanup;
use memory::{Object, ObjectId};
use reason::Locate;
use value::{Base, Pointer, Value};

/// How many statements and calls one evaluation may run. This is clang's limit.
const STEP_LIMIT: u32 = 1 << 20;
/// How deeply calls may nest. This is clang's limit.
const DEPTH_LIMIT: u32 = 512;
/// How many operands its calls may evaluate, and parts of objects they may copy: a step can be any amount of work.
const OPERATION_LIMIT: u64 = 1 << 24;

/// The program as far as it has been analysed.
pub(crate) trait Definitions<'a> {
    fn program(&self) -> &Program<'a>;
    /// Supplies the function's body, if it has one that is still to be analysed.
    fn require_function(&mut self, function: FunctionId);
    /// Supplies the variable's initialiser and value, if they are still to be analysed.
    fn require_variable(&mut self, variable: VariableId);
}

/// A finished program lacks nothing.
impl<'a> Definitions<'a> for &Program<'a> {
    fn program(&self) -> &Program<'a> {
        self
    }

    fn require_function(&mut self, _: FunctionId) {}

    fn require_variable(&mut self, _: VariableId) {}
}

/// The value of an expression of a finished program, if it has no effects and is known before it runs.
pub fn fold<'a>(mut program: &Program<'a>, expression: &'a Expression<'a>) -> Option<Constant<'a>> {
    speculate(&mut program, expression)
}

/// As [`evaluate`], for an expression that the language does not require to be constant.
pub(crate) fn speculate<'a>(
    definitions: &mut dyn Definitions<'a>,
    expression: &'a Expression<'a>,
) -> Option<Constant<'a>> {
    Evaluator::new(definitions, false).constant(expression).ok()
}

/// A glvalue gives its address. So may a 64-bit integer, when it is a pointer that has been cast.
pub(crate) fn evaluate<'a>(
    definitions: &mut dyn Definitions<'a>,
    expression: &'a Expression<'a>,
) -> Result<Constant<'a>, NotConstant> {
    Evaluator::new(definitions, true).constant(expression)
}

/// The value that `initializer` gives to `variable`, whose own address and earlier parts it may use.
pub(crate) fn evaluate_initializer<'a>(
    definitions: &mut dyn Definitions<'a>,
    variable: VariableId,
    initializer: &'a Expression<'a>,
) -> Result<Constant<'a>, NotConstant> {
    let (program, declared) = (definitions.program(), &definitions.program()[variable]);
    let is_manifest =
        declared.is_constexpr || !declared.is_automatic() || program.integer_shape(declared.ty).is_some();
    Evaluator::new(definitions, is_manifest).initial_value(variable, initializer)
}

type Evaluated<T> = Result<T, NotConstant>;

/// One evaluation. Until an expression needs an object, nothing is allocated.
struct Evaluator<'d, 'a> {
    definitions: &'d mut dyn Definitions<'a>,
    /// The language asks for a constant here, so `std::is_constant_evaluated()` is true.
    is_manifest: bool,
    /// A stack of the objects that this evaluation has made and that are still alive.
    objects: Vec<Object<'a>>,
    objects_made: u32,
    /// Those of the objects that are yet to be destroyed, in the order of their completion.
    cleanups: Vec<Cleanup<'a>>,
    heap: Vec<Allocation<'a>>,
    /// The polymorphic objects whose constructors or destructors are running, innermost last.
    unfinished: Vec<(Pointer<'a>, RecordId)>,
    /// The whole objects of which some part is being initialised or destroyed.
    changing: Vec<Base<'a>>,
    /// A stack of the parameters and local variables of every active call.
    locals: Vec<(VariableId, ObjectId)>,
    /// The variable whose initialiser is being evaluated.
    subject: Option<(VariableId, ObjectId)>,
    frame: Frame<'a>,
    steps: u32,
    operations: u64,
    /// How many array elements the result has by repetition.
    repeated: Cell<u64>,
}

impl<'d, 'a> Evaluator<'d, 'a> {
    fn new(definitions: &'d mut dyn Definitions<'a>, is_manifest: bool) -> Self {
        Self {
            definitions,
            is_manifest,
            objects: Vec::new(),
            objects_made: 0,
            cleanups: Vec::new(),
            heap: Vec::new(),
            unfinished: Vec::new(),
            changing: Vec::new(),
            locals: Vec::new(),
            subject: None,
            frame: Frame::OUTERMOST,
            steps: 0,
            operations: 0,
            repeated: Cell::new(0),
        }
    }

    fn program(&self) -> &Program<'a> {
        self.definitions.program()
    }

    fn constant(&mut self, expression: &'a Expression<'a>) -> Evaluated<Constant<'a>> {
        let value = self.scoped(|this| this.value(expression))?;
        self.check_leaks()?;
        self.freeze(&value, expression.ty).at(expression.at)
    }

    fn step(&mut self, at: TokenId) -> Evaluated<()> {
        self.steps += 1;
        if self.steps > STEP_LIMIT { Err(Reason::TooManySteps).at(at) } else { Ok(()) }
    }

    /// Outside any call, the work is bounded by the length of the source.
    fn charge(&mut self, operations: u64) -> Result<(), Reason> {
        if self.frame.depth == 0 {
            return Ok(());
        }
        self.operations += operations;
        if self.operations > OPERATION_LIMIT {
            Err(Reason::TooManyOperations)
        } else if self.program().stack.is_exhausted() {
            Err(Reason::OutOfStack)
        } else {
            Ok(())
        }
    }

    fn initial_value(&mut self, id: VariableId, initializer: &'a Expression<'a>) -> Evaluated<Constant<'a>> {
        let variable = self.program()[id];
        // An array may be waiting for its initialiser to give it a length.
        let is_complete = self.program().layout_of(variable.ty).is_some();
        let ty = if is_complete { variable.ty } else { initializer.ty };
        // Static storage is cleared first, but a `constexpr` variable must not rely on that.
        let is_cleared = !variable.is_automatic() && !variable.is_constexpr;
        let value = if is_cleared { Value::Zero } else { Value::Uninitialized };
        let (object, place) = (self.allocate(ty, value, Lifetime::Block), place::Place::of_variable(id, ty));
        self.subject = Some((id, object));
        self.scoped(|this| this.initialize(place, initializer))?;
        self.check_leaks()?;
        let constant = self.freeze(self.value_of(object), ty).at(initializer.at)?;
        // Nothing destroys a `constexpr` variable when the program ends, so its destructor must have no effect.
        if variable.is_constexpr {
            self.destroy(place, variable.at)?;
            self.check_leaks()?;
        }
        Ok(constant)
    }
}
