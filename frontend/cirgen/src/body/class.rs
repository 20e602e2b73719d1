//! The parts of an object: its bases, and the order in which a constructor builds them.

use chevronc_cir::{Op, TypeId, ValueId, VttSource};
use chevronc_sema::tree::{
    BaseOffset, ExpressionKind, FieldId, Operand, RecordId, Statement, StatementKind, Type,
};

use super::{BodyGenerator, Place, Role};
use crate::virtual_table::Vtt;

impl<'a> BodyGenerator<'_, 'a> {
    /// Each type is a class, or a pointer to one, and the base is a direct one.
    fn offset_between(&self, derived: Type, base: Type) -> (RecordId, BaseOffset) {
        let [derived, base] = [derived, base].map(|ty| self.unit.class_behind(ty).expect("it is a class"));
        (derived, self.program.locate_base(derived, base).expect("one class derives from the other"))
    }

    pub(super) fn base_place(&mut self, object: Place, derived: Type, base: Type) -> Place {
        match self.offset_between(derived, base) {
            (_, BaseOffset { within: None, bytes }) => self.base_at(object, bytes, base),
            (class, BaseOffset { within: Some(shared), .. }) => {
                let address = self.virtual_base_address(object.address, class, shared);
                let align = object.align.min(self.unit.align_behind_pointer(base));
                self.reinterpret(Place::new(address, align), base)
            }
        }
    }

    pub(super) fn virtual_base_address(
        &mut self,
        object: ValueId,
        class: RecordId,
        base: RecordId,
    ) -> ValueId {
        let slot = self.unit.virtual_base_slot(class, base);
        self.displace_by_slot(object, slot)
    }

    fn base_at(&mut self, object: Place, offset: u64, base: Type) -> Place {
        let pointer = self.unit.lower_pointer_to(base);
        let address =
            self.build().value(Op::BaseClassAddr { derived: object.address, offset, nonnull: true }, pointer);
        Place { address, align: object.align.at_offset(offset), ..object }
    }

    /// The base at a position of `Record::base_at`, as a part to construct or destroy.
    pub(super) fn base_part(&mut self, object: Place, class: RecordId, position: usize) -> (Place, Type) {
        let (base, offset) = self.program[class].base_at(position);
        let vtt = (!self.program[base].virtual_bases.is_empty()).then(|| {
            let start = Vtt::new(self.program, class).part(base, offset).expect("the VTT has a part for it");
            let table =
                self.vtt.map_or_else(|| VttSource::Symbol(self.unit.vtt_symbol(class)), VttSource::Address);
            let (part, space) = (self.vtt_entry(table, start), self.unit.vtt_space());
            self.build().cast_space(part, space)
        });
        let ty = self.program[base].ty;
        (Place { role: Role::Base { vtt }, ..self.base_at(object, offset, ty) }, ty)
    }

    pub(super) fn base_pointer(&mut self, pointer: Operand<'a>, to: Type) -> ValueId {
        let (class, BaseOffset { within, bytes: offset }) = self.offset_between(pointer.ty, to);
        let nonnull = matches!(pointer.kind, ExpressionKind::This | ExpressionKind::AddressOf(_));
        let (derived, to) = (self.value(pointer), self.unit.lower_type(to));
        match within {
            None => self.build().value(Op::BaseClassAddr { derived, offset, nonnull }, to),
            Some(base) if nonnull => {
                let address = self.virtual_base_address(derived, class, base);
                self.convert(address, to)
            }
            Some(base) => {
                self.map_pointer(derived, to, |this, derived| this.virtual_base_address(derived, class, base))
            }
        }
    }

    /// The object whose base is at `address`, which is not null.
    pub(super) fn derived_address(&mut self, address: ValueId, base: Type, derived: Type) -> ValueId {
        let (class, BaseOffset { bytes: offset, .. }) = self.offset_between(derived, base);
        let pointer = self.unit.lower_pointer_to(self.program[class].ty);
        let start = self.displace(address, -(offset as i64));
        self.convert(start, pointer)
    }

    /// The address `bytes` further on, as a pointer of the same type.
    pub fn displace(&mut self, address: ValueId, bytes: i64) -> ValueId {
        if bytes == 0 {
            return address;
        }
        let bytes = self.build().int(TypeId::S64, bytes.into());
        let moved = self.offset_by_bytes(address, bytes);
        self.convert(moved, self.cursor.type_of(address))
    }

    pub(super) fn this_object(&mut self, class: RecordId) -> Place {
        Place::new(self.this(), self.unit.align_behind_pointer(self.program[class].ty))
    }

    /// The object has its bases' dynamic types while they are built, and its own from then on.
    pub(super) fn constructor_body(&mut self, class: RecordId, statements: &[Statement<'a>]) {
        let is_base = |statement: &&Statement| matches!(statement.kind, StatementKind::InitializeBase(..));
        let (bases, rest) = statements.split_at(statements.iter().take_while(is_base).count());
        self.constructed_class = Some(class);
        self.statements(bases);
        if !matches!(rest.first(), Some(Statement { kind: StatementKind::Delegate(_), .. })) {
            self.install_virtual_tables(class);
        }
        self.statements(rest);
    }

    pub(super) fn base_initializer(&mut self, position: usize, value: Operand<'a>) {
        let class = self.constructed_class.expect("only a constructor initialises a base");
        if self.vtt.is_some() && position >= self.program[class].bases.len() {
            return;
        }
        let object = self.this_object(class);
        let (base, _) = self.base_part(object, class, position);
        self.is_before_vtables = !self.program[class].virtual_bases.is_empty();
        self.member_initializer(base, value);
        self.is_before_vtables = false;
    }

    /// `this`, as the source mentions it.
    pub(super) fn mentioned_this(&mut self) -> ValueId {
        if let Some(class) =
            self.constructed_class.filter(|_| self.is_before_vtables && self.enclosing_aggregate.is_none())
        {
            self.install_virtual_tables(class);
        }
        self.this()
    }

    /// If the rest of the constructor throws, the part is destroyed.
    fn member_initializer(&mut self, part: Place, value: Operand<'a>) {
        self.full_expression(|this| this.initialize(part, value));
        self.finish_part(part, value);
    }

    pub(super) fn field_initializer(&mut self, object: Operand<'a>, field: FieldId, value: Operand<'a>) {
        let object = self.place(object);
        let field = self.field_storage(object, field);
        self.member_initializer(field, value);
    }

    pub(super) fn delegate(&mut self, construction: Operand<'a>) {
        let class = self.constructed_class.expect("only a constructor delegates");
        let is_complete = self.vtt.is_none() && !self.program[class].virtual_bases.is_empty();
        let role = if is_complete { Role::Overlapping } else { Role::Base { vtt: self.vtt } };
        let object = Place { role, ..self.this_object(class) };
        self.member_initializer(object, construction);
    }
}
