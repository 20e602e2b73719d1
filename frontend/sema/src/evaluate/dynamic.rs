//! What depends on an object's dynamic type: virtual calls, `dynamic_cast` and `typeid`.
//!
//! Values hold no vtable pointers. The dynamic type is that of the variable, field or element that a base lies
//! in, or else the class whose constructor or destructor is at work on it. No constant has a virtual base.

use super::place::Place;
use super::value::{Base, Pointer, Value};
use super::{Evaluator, Reason};
use crate::tree::{Access, FunctionId, Hierarchy, Program, RecordId, SubobjectIndex, Type};

impl<'a> Evaluator<'_, 'a> {
    /// Runs a constructor or destructor of `class`, during which that is the type of the object at `this`.
    pub(super) fn with_dynamic_type<T>(
        &mut self,
        this: Pointer<'a>,
        class: RecordId,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.unfinished.len();
        if self.program()[class].is_polymorphic {
            self.unfinished.push((this, class));
        }
        let result = run(self);
        self.unfinished.truncate(outer);
        result
    }

    /// The object that the one of class `ty` at `pointer` is, or is a base of.
    pub(super) fn most_derived(&mut self, pointer: Pointer<'a>, ty: Type) -> Result<Place<'a>, Reason> {
        let program = self.program();
        for &(start, class) in self.unfinished.iter().rev().filter(|(start, _)| start.base == pointer.base) {
            if subobject_at(program, &Hierarchy::new(program, class), pointer.offset - start.offset, ty)
                .is_ok()
            {
                return Ok(Place::at(start, program[class].ty));
            }
        }
        let (whole, offset) =
            self.inspect(Place::at(pointer, ty), |walk, value, _| walk.most_derived(value))?;
        match self.program().types.record(whole) {
            Some(class) if self.program()[class].virtual_bases.is_empty() => {
                Ok(Place::at(pointer.advanced(-(offset as i64)), whole.unqualified()))
            }
            _ => Err(Reason::NotLiteral(whole)),
        }
    }

    /// The function that a virtual call reaches, and its `this`.
    pub(super) fn final_overrider(
        &mut self,
        function: FunctionId,
        this: Pointer<'a>,
        class: Type,
    ) -> Result<(FunctionId, Pointer<'a>), Reason> {
        let whole = self.most_derived(this, class)?;
        let (hierarchy, part) = self.hierarchy_of(whole, this, class)?;
        let overrider = *hierarchy.final_overriders(part, function).first().ok_or(Reason::Erroneous)?;
        if self.program()[overrider.function].virtuality.is_some_and(|it| it.is_pure) {
            return Err(Reason::Undefined(overrider.function));
        }
        Ok((overrider.function, whole.pointer.advanced(hierarchy[overrider.subobject].place.bytes as i64)))
    }

    /// What `overrider` has returned, as a result of `called`. It may refer to a derived class.
    pub(super) fn covariant_result(
        &self,
        value: Value<'a>,
        overrider: FunctionId,
        called: FunctionId,
    ) -> Result<Value<'a>, Reason> {
        let program = self.program();
        let [from, to] = [overrider, called].map(|function| {
            let result = program.signature(function).result;
            program.types.pointee(result).or(program.types.referent(result)).map(Type::unqualified)
        });
        match (value, from.zip(to)) {
            (Value::Pointer(pointer), Some((from, to))) if from != to && pointer.base != Base::NULL => {
                Ok(Value::Pointer(pointer.advanced(self.class_distance(from, to)?)))
            }
            (value, _) => Ok(value),
        }
    }

    /// Gives null if the cast fails. `from` is a class, and `to` is one or `void`.
    pub(super) fn dynamic_cast(
        &mut self,
        pointer: Pointer<'a>,
        from: Type,
        to: Type,
    ) -> Result<Pointer<'a>, Reason> {
        if pointer.base == Base::NULL {
            return Ok(pointer);
        }
        let whole = self.most_derived(pointer, from)?;
        let program = self.program();
        let Some(wanted) = program.types.record(to) else { return Ok(whole.pointer) };
        let (hierarchy, source) = self.hierarchy_of(whole, pointer, from)?;
        let is_public = |derived, base| is_public_base(program, &hierarchy, derived, base);
        let targets: Vec<_> = hierarchy.indices().filter(|&index| hierarchy[index].class == wanted).collect();
        let down = targets.iter().copied().find(|&target| is_public(target, source));
        let across = match targets[..] {
            [only] if is_public(0, source) && is_public(0, only) => Some(only),
            _ => None,
        };
        let address = |target: SubobjectIndex| whole.pointer.advanced(hierarchy[target].place.bytes as i64);
        Ok(down.or(across).map_or(Base::NULL.start(), address))
    }

    /// The bases of `whole`, and which of them is the `class` at `part`.
    fn hierarchy_of(
        &self,
        whole: Place,
        part: Pointer,
        class: Type,
    ) -> Result<(Hierarchy<'_, 'a>, SubobjectIndex), Reason> {
        let program = self.program();
        let hierarchy = Hierarchy::new(program, program.types.record(whole.ty).ok_or(Reason::Erroneous)?);
        let index = subobject_at(program, &hierarchy, part.offset - whole.pointer.offset, class)?;
        Ok((hierarchy, index))
    }
}

fn subobject_at(
    program: &Program,
    hierarchy: &Hierarchy,
    offset: i64,
    ty: Type,
) -> Result<SubobjectIndex, Reason> {
    let class = program.types.record(ty);
    let mut subobjects = hierarchy.subobjects.iter();
    let found = subobjects.position(|it| Some(it.class) == class && it.place.bytes as i64 == offset);
    found.ok_or(Reason::Reinterpreted(ty.unqualified()))
}

fn is_public_base(
    program: &Program,
    hierarchy: &Hierarchy,
    derived: SubobjectIndex,
    base: SubobjectIndex,
) -> bool {
    let mut direct = program[hierarchy[derived].class].bases.iter().zip(&hierarchy[derived].bases);
    derived == base
        || direct.any(|(edge, &next)| {
            edge.access == Access::Public && is_public_base(program, hierarchy, next, base)
        })
}
