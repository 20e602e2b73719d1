//! Calls of `constexpr` functions and constructors.

use smallvec::SmallVec;

use super::memory::ObjectId;
use super::place::Place;
use super::reason::Locate;
use super::statement::Flow;
use super::subobject::Part;
use super::value::{Base, Pointer, Value};
use super::{DEPTH_LIMIT, Evaluated, Evaluator, Reason};
use crate::tree::{
    AddressBase, Body, Call, Callee, Construct, FunctionId, Operand, Order, Owner, TokenId, Type, VariableId,
};

/// The objects of a call's parameters.
type Parameters = SmallVec<[(VariableId, ObjectId); 4]>;

/// The state of the innermost call.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    function: Option<FunctionId>,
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
        let (function, this) = match call.callee {
            Callee::Direct(function) => (function, Frame::UNKNOWN),
            Callee::Method(function, object) if call.order == Order::RightToLeft => {
                let (body, parameters) = self.prepare(function, call.arguments, call.order, at)?;
                let frame = Frame { this: self.object_of_call(object)?, result, ..Frame::OUTERMOST };
                return self.enter(function, body, parameters, frame);
            }
            Callee::Method(function, object) => (function, self.object_of_call(object)?),
            Callee::Indirect(pointer) => match self.pointer(pointer)? {
                Pointer { base: Base::Outside(AddressBase::Function(function)), offset: 0 }
                    if self.can_call_through(pointer.ty, function) =>
                {
                    (function, Frame::UNKNOWN)
                }
                _ => return Err(Reason::InvalidExpression).at(at),
            },
            Callee::MethodPointer(object, pointer) => self.method_through_pointer(object, pointer)?,
            Callee::Virtual(function, _) => return Err(Reason::NotConstexpr(function)).at(at),
        };
        let callee = &self.program()[function];
        if callee.symbol.is_builtin || !callee.is_constexpr {
            return self.call_builtin(function, call.arguments, at);
        }
        let (body, parameters) = self.prepare(function, call.arguments, call.order, at)?;
        self.enter(function, body, parameters, Frame { this, result, ..Frame::OUTERMOST })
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
        if program.types.record(ty).is_some_and(|class| !program[class].virtual_bases.is_empty()) {
            return Err(Reason::Polymorphic(ty.unqualified())).at(at);
        }
        // Opening the object makes it the active member of any union that it is in.
        let object = self.open(place).at(at)?;
        if construct.clears_first {
            *object = Value::Zero;
        }
        let frame = Frame { this: place.address(self.program()), ..Frame::OUTERMOST };
        let (body, parameters) =
            self.prepare(construct.constructor, construct.arguments, Order::LeftToRight, at)?;
        self.enter(construct.constructor, body, parameters, frame).map(drop)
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
        let program = self.program();
        match (program[method].owner, program[method].virtuality) {
            (Owner::Record(home), None) => {
                Ok((method, this.advanced(self.class_distance(object.ty, program[home].ty).at(pointer.at)?)))
            }
            _ => Err(Reason::NotConstexpr(method)).at(pointer.at),
        }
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
        self.step(at)?;
        let body = self.constexpr_body(function).at(at)?;
        Ok((body, self.pass_arguments(body.parameters, arguments, order)?))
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
            this.locals.extend(parameters);
            this.run(body.statements)
        });
        self.frame = caller;
        match flow? {
            Flow::Return(value) => Ok(value),
            _ if self.program().signature(function).result.is_void() => Ok(Value::Zero),
            _ => Err(Reason::MissingReturn).at(body.closing_brace),
        }
    }

    fn constexpr_body(&mut self, function: FunctionId) -> Result<&'a Body<'a>, Reason> {
        if !self.program()[function].is_constexpr {
            return Err(Reason::NotConstexpr(function));
        }
        if self.frame.depth == DEPTH_LIMIT {
            return Err(Reason::TooDeep);
        }
        self.definitions.require_function(function);
        self.program()[function].body.ok_or(Reason::Undefined(function))
    }

    fn pass_arguments(
        &mut self,
        parameters: &[VariableId],
        arguments: &[Operand<'a>],
        order: Order,
    ) -> Evaluated<Parameters> {
        let mut passed = Parameters::new();
        let mut pairs: SmallVec<[_; 4]> = parameters.iter().zip(arguments).collect();
        if order == Order::RightToLeft {
            pairs.reverse();
        }
        for (&parameter, &argument) in pairs {
            let ty = self.program()[parameter].ty;
            let object = self.create(ty).at(argument.at)?;
            self.initialize(Place::of_object(object, ty), argument)?;
            passed.push((parameter, object));
        }
        for &variadic in arguments.iter().skip(parameters.len()) {
            self.value(variadic)?;
        }
        Ok(passed)
    }
}
