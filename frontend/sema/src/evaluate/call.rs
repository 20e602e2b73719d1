//! Calls of `constexpr` functions, constructors and destructors.

use smallvec::SmallVec;

use super::memory::ObjectId;
use super::place::Place;
use super::reason::Locate;
use super::statement::Flow;
use super::subobject::Part;
use super::value::{Base, Pointer, Value};
use super::{DEPTH_LIMIT, Evaluated, Evaluator, Reason};
use crate::tree::{
    AddressBase, Body, Call, Callee, Construct, FunctionId, FunctionName, Lifetime, Operand, Order, Owner,
    TokenId, Type, VariableId,
};

/// The objects of a call's parameters.
type Parameters = SmallVec<[ObjectId; 4]>;

/// The state of the innermost call.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub function: Option<FunctionId>,
    pub this: Pointer<'a>,
    /// The record whose braced initialiser is being evaluated.
    pub aggregate: Pointer<'a>,
    /// The object that a returned record initialises.
    pub result: Option<Place<'a>>,
    first_local: usize,
    pub depth: u32,
}

impl Frame<'_> {
    const UNKNOWN: Pointer<'static> = Base::Unknown.start();

    pub const OUTERMOST: Self = Self {
        function: None,
        this: Self::UNKNOWN,
        aggregate: Self::UNKNOWN,
        result: None,
        first_local: 0,
        depth: 0,
    };
}

impl<'a> Evaluator<'_, 'a> {
    /// A record is returned in `result`, and anything else as the value.
    pub(super) fn call(
        &mut self,
        call: &Call<'a>,
        result: Option<Place<'a>>,
        at: TokenId,
    ) -> Evaluated<Value<'a>> {
        if call.order == Order::RightToLeft
            && let Callee::Method(function, object) | Callee::Virtual(function, object) = call.callee
        {
            return self.call_assignment(call, function, object, result, at);
        }
        let (function, this) = match call.callee {
            Callee::Direct(function) => (function, Frame::UNKNOWN),
            Callee::Method(function, object) | Callee::Virtual(function, object) => {
                (function, self.object_of_call(object)?)
            }
            Callee::Indirect(pointer) => match self.pointer(pointer)? {
                Pointer { base: Base::Outside(AddressBase::Function(function)), offset: 0 }
                    if self.can_call_through(pointer.ty, function) =>
                {
                    (function, Frame::UNKNOWN)
                }
                _ => return Err(Reason::InvalidExpression).at(at),
            },
            Callee::MethodPointer(object, pointer) => self.method_through_pointer(object, pointer)?,
        };
        let (reached, this) = self.dispatch(call.callee, function, this).at(at)?;
        let callee = &self.program()[reached];
        if callee.name == FunctionName::Destructor {
            return self.destroy(Place::at(this, self.home_of(reached)), at).map(|()| Value::Zero);
        }
        if callee.symbol.is_builtin || !callee.is_constexpr {
            return match self.call_allocation_function(reached, call.arguments, at)? {
                Some(value) => Ok(value),
                None => self.call_builtin(reached, call.arguments, at),
            };
        }
        let (body, objects) = self.prepare(reached, call.arguments, call.order, at)?;
        let value = self.enter(reached, body, objects, Frame { this, result, ..Frame::OUTERMOST })?;
        if reached == function { Ok(value) } else { self.covariant_result(value, reached, function).at(at) }
    }

    /// The object comes after the arguments.
    fn call_assignment(
        &mut self,
        call: &Call<'a>,
        function: FunctionId,
        object: Operand<'a>,
        result: Option<Place<'a>>,
        at: TokenId,
    ) -> Evaluated<Value<'a>> {
        let objects = self.pass_arguments(function, call.arguments, call.order)?;
        let this = self.object_of_call(object)?;
        let (reached, this) = self.dispatch(call.callee, function, this).at(at)?;
        let body = self.constexpr_body(reached, at)?;
        let value = self.enter(reached, body, objects, Frame { this, result, ..Frame::OUTERMOST })?;
        self.covariant_result(value, reached, function).at(at)
    }

    /// The function that a call of `function` runs, and its `this`.
    fn dispatch(
        &mut self,
        callee: Callee,
        function: FunctionId,
        this: Pointer<'a>,
    ) -> Result<(FunctionId, Pointer<'a>), Reason> {
        match callee {
            Callee::Virtual(..) | Callee::MethodPointer(..)
                if self.program()[function].virtuality.is_some() =>
            {
                self.final_overrider(function, this, self.home_of(function))
            }
            _ => Ok((function, this)),
        }
    }

    fn home_of(&self, member: FunctionId) -> Type {
        let Owner::Record(class) = self.program()[member].owner else { unreachable!("a method is a member") };
        self.program()[class].ty
    }

    /// Runs the body alone, which leaves the bases and fields as they are.
    pub(super) fn call_destructor(
        &mut self,
        destructor: FunctionId,
        this: Pointer<'a>,
        at: TokenId,
    ) -> Evaluated<()> {
        let body = self.constexpr_body(destructor, at)?;
        self.enter(destructor, body, Parameters::new(), Frame { this, ..Frame::OUTERMOST }).map(drop)
    }

    /// The pointer may lack the function's `noexcept`.
    fn can_call_through(&self, pointer: Type, function: FunctionId) -> bool {
        let (types, own) = (&self.program().types, self.program().signature(function));
        let called = types.pointee(pointer).and_then(|pointee| types.signature(pointee));
        called.is_some_and(|called| (called.result, called.parameters) == (own.result, own.parameters))
    }

    pub(super) fn construct(
        &mut self,
        place: Place<'a>,
        construct: &Construct<'a>,
        at: TokenId,
    ) -> Evaluated<()> {
        let (program, ty) = (self.program(), place.object_type(self.program()));
        let class = program.types.record(ty).filter(|&class| program[class].virtual_bases.is_empty());
        let class = class.ok_or(Reason::NotLiteral(ty.unqualified())).at(at)?;
        // Opening the object makes it the active member of any union that it is in.
        let object = self.open(place).at(at)?;
        if construct.clears_first {
            *object = Value::Zero;
        }
        let frame = Frame { this: place.address(self.program()), ..Frame::OUTERMOST };
        let (body, parameters) =
            self.prepare(construct.constructor, construct.arguments, Order::LeftToRight, at)?;
        self.with_dynamic_type(frame.this, class, |this| {
            this.enter(construct.constructor, body, parameters, frame)
        })
        .map(drop)
    }

    /// A base of the object that the innermost call constructs.
    pub(super) fn base_of_this(&self, position: u32) -> Place<'a> {
        let program = self.program();
        let Some(Owner::Record(class)) = self.frame.function.map(|constructor| program[constructor].owner)
        else {
            unreachable!("only a constructor initialises a base")
        };
        Place::at(self.frame.this, program[class].ty)
            .part(program, Part::of_base(program, class, position as usize))
    }

    /// The object of a parameter or local variable of the innermost call.
    pub(super) fn local(&self, id: VariableId) -> Option<ObjectId> {
        let locals = &self.locals[self.frame.first_local..];
        locals.iter().rev().find(|&&(variable, _)| variable == id).map(|&(_, object)| object)
    }

    fn method_through_pointer(
        &mut self,
        object: Operand<'a>,
        pointer: Operand<'a>,
    ) -> Evaluated<(FunctionId, Pointer<'a>)> {
        let this = self.object_of_call(object)?;
        let Value::MethodPointer(method) = self.value(pointer)? else {
            return Err(Reason::NullAccess).at(pointer.at);
        };
        Ok((method, this.advanced(self.class_distance(object.ty, self.home_of(method)).at(pointer.at)?)))
    }

    fn object_of_call(&mut self, object: Operand<'a>) -> Evaluated<Pointer<'a>> {
        let this = self.pointer(object)?;
        if this.base == Base::NULL { Err(Reason::NullAccess).at(object.at) } else { Ok(this) }
    }

    /// The parameters are temporaries of the caller, as in the Itanium ABI.
    fn prepare(
        &mut self,
        function: FunctionId,
        arguments: &[Operand<'a>],
        order: Order,
        at: TokenId,
    ) -> Evaluated<(&'a Body<'a>, Parameters)> {
        let body = self.constexpr_body(function, at)?;
        Ok((body, self.pass_arguments(function, arguments, order)?))
    }

    fn enter(
        &mut self,
        function: FunctionId,
        body: &'a Body<'a>,
        parameters: Parameters,
        frame: Frame<'a>,
    ) -> Evaluated<Value<'a>> {
        let callee = Frame {
            function: Some(function),
            first_local: self.locals.len(),
            depth: self.frame.depth + 1,
            ..frame
        };
        let caller = std::mem::replace(&mut self.frame, callee);
        let flow = self.scoped(|this| {
            this.locals.extend(body.parameters.iter().copied().zip(parameters));
            this.run(body.statements)
        });
        self.frame = caller;
        match flow? {
            Flow::Return(value) => Ok(value),
            _ if self.program().signature(function).result.is_void() => Ok(Value::Zero),
            _ => Err(Reason::MissingReturn).at(body.closing_brace),
        }
    }

    fn constexpr_body(&mut self, function: FunctionId, at: TokenId) -> Evaluated<&'a Body<'a>> {
        self.step(at)?;
        if !self.program()[function].is_constexpr {
            return Err(Reason::NotConstexpr(function)).at(at);
        }
        if self.frame.depth == DEPTH_LIMIT {
            return Err(Reason::TooDeep).at(at);
        }
        if self.program()[function].body.is_none() {
            self.definitions.require_function(function);
        }
        self.program()[function].body.ok_or(Reason::Undefined(function)).at(at)
    }

    fn pass_arguments(
        &mut self,
        function: FunctionId,
        arguments: &[Operand<'a>],
        order: Order,
    ) -> Evaluated<Parameters> {
        let types = self.program().signature(function).parameters;
        let mut pairs = types.iter().zip(arguments);
        let mut passed = Parameters::new();
        while let Some((&ty, &argument)) =
            if order == Order::LeftToRight { pairs.next() } else { pairs.next_back() }
        {
            passed.push(self.pass_argument(ty, argument)?);
        }
        if order == Order::RightToLeft {
            passed.reverse();
        }
        for &variadic in arguments.iter().skip(types.len()) {
            self.value(variadic)?;
        }
        Ok(passed)
    }

    fn pass_argument(&mut self, ty: Type, argument: Operand<'a>) -> Evaluated<ObjectId> {
        // An inherited constructor hands on the very objects that it was given.
        if argument.is_glvalue()
            && self.program().types.referent(ty).is_none()
            && let Base::Object(object) = self.pointer(argument)?.base
        {
            return Ok(object);
        }
        self.materialize(ty, argument, Lifetime::FullExpression)
    }
}
