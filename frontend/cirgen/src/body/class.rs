//! The parts of an object: its bases, and the order in which a constructor builds them.

use chevronc_cir::{Op, TypeId, ValueId};
use chevronc_sema::tree::{ExpressionKind, FieldId, Operand, RecordId, Statement, StatementKind, Type};

use super::{BodyGenerator, Place};

impl<'a> BodyGenerator<'_, 'a> {
    /// Each type is a class, or a pointer to one.
    fn offset_between(&self, derived: Type, base: Type) -> u64 {
        let [derived, base] = [derived, base].map(|ty| self.unit.class_behind(ty).expect("it is a class"));
        self.program.base_offset(derived, base).expect("one class derives from the other")
    }

    pub(super) fn base_place(&mut self, object: Place, derived: Type, base: Type) -> Place {
        self.base_at(object, self.offset_between(derived, base), base)
    }

    fn base_at(&mut self, object: Place, offset: u64, base: Type) -> Place {
        let pointer = self.unit.lower_pointer_to(base);
        let address =
            self.build().value(Op::BaseClassAddr { derived: object.address, offset, nonnull: true }, pointer);
        Place { address, align: object.align.at_offset(offset), ..object }
    }

    /// The base at this position, as a part to construct or destroy.
    pub(super) fn direct_base(&mut self, object: Place, class: RecordId, position: usize) -> (Place, Type) {
        let base = self.program[class].bases[position];
        let ty = self.program[base.record].ty;
        (Place { is_base: true, ..self.base_at(object, base.offset, ty) }, ty)
    }

    pub(super) fn base_pointer(&mut self, pointer: Operand<'a>, to: Type) -> ValueId {
        let offset = self.offset_between(pointer.ty, to);
        let nonnull = matches!(pointer.kind, ExpressionKind::This | ExpressionKind::AddressOf(_));
        let (derived, to) = (self.value(pointer), self.unit.lower_type(to));
        self.build().value(Op::BaseClassAddr { derived, offset, nonnull }, to)
    }

    /// The object whose base is at `address`, which is not null.
    pub(super) fn derived_address(&mut self, address: ValueId, base: Type, derived: Type) -> ValueId {
        let offset = self.offset_between(derived, base);
        let class = self.unit.class_behind(derived).expect("it is a class");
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
        Place::new(self.this(), self.unit.align_of(self.program[class].ty))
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
        let object = self.this_object(class);
        let (base, _) = self.direct_base(object, class, position);
        self.member_initializer(base, value);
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
        let object = Place { is_base: true, ..self.this_object(class) };
        self.member_initializer(object, construction);
    }
}
