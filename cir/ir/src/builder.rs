//! Appends operations and works out their result types. Any other operation goes through
//! [`Cursor::value`] or [`Cursor::effect`], which a builder also offers.
//!
//! The methods panic on operands of the wrong kind, such as a load from an integer: that is the caller's bug.

use crate::{
    Access, AddressSpace, Align, BinaryKind, BlockId, Call, CallAttributes, Callee, CastKind, ConstantId,
    Cursor, Module, Op, Predicate, Promise, RegionId, ShiftDirection, SlotRole, SymbolId, TypeId, UnaryKind,
    ValueId,
};

pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub cursor: &'a mut Cursor,
}

impl std::ops::Deref for Builder<'_> {
    type Target = Cursor;

    fn deref(&self) -> &Cursor {
        self.cursor
    }
}

impl std::ops::DerefMut for Builder<'_> {
    fn deref_mut(&mut self) -> &mut Cursor {
        self.cursor
    }
}

impl Builder<'_> {
    pub fn pointee_of(&self, pointer: ValueId) -> TypeId {
        self.module.types.pointee(self.type_of(pointer)).expect("the value is a pointer")
    }

    pub fn space_of(&self, pointer: ValueId) -> AddressSpace {
        self.module.types.address_space(self.type_of(pointer)).expect("the value is a pointer")
    }

    /// A pointer to `pointee` in the address space of `like`.
    fn pointer_like(&mut self, like: ValueId, pointee: TypeId) -> TypeId {
        let space = self.space_of(like);
        self.module.types.pointer_in(pointee, space)
    }

    /// A region whose contents `fill` appends.
    pub fn region(&mut self, fill: impl FnOnce(&mut Self)) -> RegionId {
        let outer = self.enter_region();
        fill(self);
        self.leave_region(outer)
    }

    pub fn constant(&mut self, value: ConstantId) -> ValueId {
        let ty = self.module.constants[value].ty;
        self.value(Op::Const { value }, ty)
    }

    pub fn bool(&mut self, value: bool) -> ValueId {
        let constant = self.module.bool_constant(value);
        self.constant(constant)
    }

    pub fn int(&mut self, ty: TypeId, value: i128) -> ValueId {
        let constant = self.module.int_constant(ty, value);
        self.constant(constant)
    }

    pub fn float(&mut self, ty: TypeId, value: f64) -> ValueId {
        let constant = self.module.float_constant(ty, value);
        self.constant(constant)
    }

    /// Zero, false or null.
    pub fn zero(&mut self, ty: TypeId) -> ValueId {
        let constant = self.module.zero_constant(ty);
        self.constant(constant)
    }

    /// A stack slot, right here.
    pub fn alloca(&mut self, ty: TypeId, name: &str, align: Align, role: SlotRole) -> ValueId {
        let (op, pointer) = self.slot(ty, name, align, role);
        self.value(op, pointer)
    }

    /// A stack slot at the top of `block`, after those that are there.
    pub fn alloca_in(
        &mut self,
        block: BlockId,
        ty: TypeId,
        name: &str,
        align: Align,
        role: SlotRole,
    ) -> ValueId {
        let (op, pointer) = self.slot(ty, name, align, role);
        self.hoist(block, op, pointer)
    }

    fn slot(&mut self, ty: TypeId, name: &str, align: Align, role: SlotRole) -> (Op, TypeId) {
        let name = self.module.names.intern(name);
        (Op::Alloca { name, align, role, count: None }, self.module.types.pointer(ty))
    }

    pub fn load(&mut self, address: ValueId, access: Access) -> ValueId {
        let ty = self.pointee_of(address);
        self.value(Op::Load { address, access }, ty)
    }

    pub fn store(&mut self, value: ValueId, address: ValueId, access: Access) {
        self.effect(Op::Store { value, address, access });
    }

    pub fn get_global(&mut self, symbol: SymbolId) -> ValueId {
        let target = &self.module.symbols[symbol];
        let ty = self.module.types.pointer_in(target.ty, target.space());
        self.value(Op::GetGlobal { symbol }, ty)
    }

    pub fn ptr_stride(&mut self, base: ValueId, stride: ValueId) -> ValueId {
        let ty = self.type_of(base);
        self.value(Op::PtrStride { base, stride }, ty)
    }

    pub fn get_element(&mut self, base: ValueId, index: ValueId) -> ValueId {
        let ty = self.element_pointer(base);
        self.value(Op::GetElement { base, index }, ty)
    }

    /// The address of an array's first element.
    pub fn decay(&mut self, array: ValueId) -> ValueId {
        let ty = self.element_pointer(array);
        self.cast(CastKind::ArrayToPtrdecay, array, ty)
    }

    fn element_pointer(&mut self, array: ValueId) -> TypeId {
        let (element, _) = self.module.types.elements(self.pointee_of(array)).expect("it points to an array");
        self.pointer_like(array, element)
    }

    pub fn get_member(&mut self, base: ValueId, index: u32, name: &str) -> ValueId {
        let member = self.module.types.member_type(self.pointee_of(base), index).expect("the member exists");
        let ty = self.pointer_like(base, member);
        let name = self.module.names.intern(name);
        self.value(Op::GetMember { base, index, name }, ty)
    }

    pub fn unary(&mut self, kind: UnaryKind, operand: ValueId, promise: Promise) -> ValueId {
        let ty = self.type_of(operand);
        self.value(Op::Unary { kind, operand, promise }, ty)
    }

    pub fn binary(&mut self, kind: BinaryKind, left: ValueId, right: ValueId, promise: Promise) -> ValueId {
        let ty = self.type_of(left);
        self.value(Op::Binary { kind, left, right, promise }, ty)
    }

    pub fn shift(&mut self, direction: ShiftDirection, value: ValueId, amount: ValueId) -> ValueId {
        let ty = self.type_of(value);
        self.value(Op::Shift { direction, value, amount }, ty)
    }

    pub fn compare(&mut self, predicate: Predicate, left: ValueId, right: ValueId) -> ValueId {
        let ty = self.module.types.truth(self.cursor.type_of(left));
        self.value(Op::Cmp { predicate, left, right }, ty)
    }

    pub fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
        let ty = self.type_of(if_true);
        self.value(Op::Select { condition, if_true, if_false }, ty)
    }

    /// Converts to `ty`. A value that has that type is returned as it is.
    pub fn cast(&mut self, kind: CastKind, operand: ValueId, ty: TypeId) -> ValueId {
        if self.type_of(operand) == ty { operand } else { self.value(Op::Cast { kind, operand }, ty) }
    }

    pub fn bitcast(&mut self, operand: ValueId, ty: TypeId) -> ValueId {
        self.cast(CastKind::Bitcast, operand, ty)
    }

    /// The same address, as a pointer to `pointee`.
    pub fn cast_pointee(&mut self, pointer: ValueId, pointee: TypeId) -> ValueId {
        let ty = self.pointer_like(pointer, pointee);
        self.bitcast(pointer, ty)
    }

    /// The same object, as seen from `space`.
    pub fn cast_space(&mut self, pointer: ValueId, space: AddressSpace) -> ValueId {
        let pointee = self.pointee_of(pointer);
        let ty = self.module.types.pointer_in(pointee, space);
        self.cast(CastKind::AddressSpace, pointer, ty)
    }

    /// Calls a function with the convention and the parameter attributes that it declares.
    pub fn call(&mut self, function: SymbolId, arguments: &[ValueId]) -> Option<ValueId> {
        let declared = &self.module.symbols[function].as_function().expect("it is a function").attributes;
        let attributes = CallAttributes {
            convention: declared.convention,
            parameters: declared.parameters.clone(),
            result: declared.result,
            ..CallAttributes::default()
        };
        self.call_with(Call { callee: Callee::Direct(function), arguments: arguments.to_vec(), attributes })
    }

    pub fn call_with(&mut self, call: Call) -> Option<ValueId> {
        let callee = match call.callee {
            Callee::Direct(function) => self.module.symbols[function].ty,
            Callee::Indirect(pointer) => self.pointee_of(pointer),
        };
        let result = self.module.types.as_function(callee).expect("the callee is a function").result;
        self.value_or_void(Op::Call(Box::new(call)), result)
    }
}
