//! The operations that throw and catch.

use smallvec::smallvec;

use super::ops::Parsed;
use super::regions::ResultTypes;
use super::{Parser, Result};
use crate::{Clauses, ExceptionOp, Handler, Op, SymbolId, TypeId};

impl Parser<'_> {
    pub(super) fn exception_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        let none = ResultTypes::new();
        let (op, results) = match name {
            "alloc.exception" => {
                (ExceptionOp::Allocate { size: self.integer()? }, smallvec![self.after("->", Self::ty)?])
            }
            "throw" if self.is_at("%") => {
                let (object, type_info) = (self.typed()?, self.after(",", Self::symbol_use)?);
                let destructor = self.optional(",", Self::symbol_use)?;
                (ExceptionOp::Throw { object, type_info, destructor }, none)
            }
            "throw" => (ExceptionOp::Rethrow, none),
            "try" => (ExceptionOp::Try { body: self.region()?, handlers: self.handlers()? }, none),
            "begin_catch" => (ExceptionOp::BeginCatch, smallvec![self.after(":", Self::ty)?]),
            "end_catch" => (ExceptionOp::EndCatch, none),
            "try_call" => return self.try_call().map(Some),
            "eh.inflight_exception" => {
                let clauses = Clauses {
                    others: self.eat_keyword(),
                    type_infos: self.list("[", Self::symbol_use, "]")?,
                };
                (ExceptionOp::LandingPad(Box::new(clauses)), smallvec![TypeId::VOID_POINTER, TypeId::U32])
            }
            "eh.typeid" => (ExceptionOp::Selector { type_info: self.symbol_use()? }, smallvec![TypeId::U32]),
            "resume.flat" => {
                let [exception, selector] = self.operands()?;
                (ExceptionOp::Resume { exception, selector }, none)
            }
            _ => return Ok(None),
        };
        Ok(Some((Op::Exception(op), results)))
    }

    fn try_call(&mut self) -> Result<Parsed> {
        let (callee, arguments) = self.callee_and_arguments()?;
        let (normal, unwind) = (self.successor()?, self.after(",", Self::successor)?);
        self.rest_of_call(callee, arguments, |call| {
            Op::Exception(ExceptionOp::TryCall { call, normal, unwind })
        })
    }

    fn handlers(&mut self) -> Result<Box<[Handler]>> {
        let mut handlers = Vec::new();
        while self.eat("catch") {
            let type_info = if self.eat("all") { None } else { Some(self.caught_type()?) };
            handlers.push(Handler { type_info, body: self.region()? });
        }
        Ok(handlers.into())
    }

    fn caught_type(&mut self) -> Result<SymbolId> {
        let type_info = self.after("[ type #cir.global_view <", Self::symbol_use)?;
        self.between("> :", Self::ty, "]")?;
        Ok(type_info)
    }
}
