//! A class's fields, bit-fields and anonymous members.

use super::Anonymous;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn declare_field(
        &mut self,
        record: RecordId,
        specifiers: &'a ast::Specifiers<'a>,
        base: Type,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        let ty = self.declarator_type(base, &syntax.declarator)?;
        let ty = self.attributed_type(ty, &[specifiers.attributes, syntax.declarator.attributes])?;
        self.add_field(record, specifiers, ty, syntax)
    }

    pub fn add_field(
        &mut self,
        record: RecordId,
        specifiers: &'a ast::Specifiers<'a>,
        ty: Type,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        let (name, at) = (syntax.declarator.identifier(), syntax.declarator.at);
        if self.has_placeholder(ty) || specifiers.is_constexpr {
            bail!(self, at, diag::AutoField);
        }
        let stored = if let TypeKind::Array(element, Extent::Unknown) = self.kind(ty) { element } else { ty };
        self.require_concrete(stored, at, diag::TypeUse::Field)?;
        if self.is_record(stored) || self.is_array(stored) {
            self.nest_in_record(record, stored, at)?;
        }
        let attributes = self.attributes(&[specifiers.attributes, syntax.declarator.attributes])?;
        if attributes.space.is_some() {
            bail!(self, at, diag::FieldWithMemorySpace);
        }
        // A typedef's alignment replaces the type's own, and like that one it yields to packing.
        let is_packed = attributes.is_packed || self.program[record].is_packed;
        let of_typedef = self
            .typedef_alignment(specifiers, &syntax.declarator)
            .filter(|_| !is_packed && syntax.bit_width.is_none());
        let field = Field {
            name,
            is_mutable: specifiers.storage == Some(ast::StorageClass::Mutable),
            is_packed: attributes.is_packed || of_typedef.is_some(),
            may_overlap: attributes.has_no_unique_address && self.is_record(ty),
            bit_width: syntax.bit_width.map(|width| self.field_width(ty, width)).transpose()?,
            minimum_alignment: attributes.alignment.max(of_typedef),
            ..self.unnamed_field(record, ty, at)
        };
        if let Some(name) = name {
            self.declare_name(
                self.records[record].scope,
                name,
                Entity::Field(self.program.fields.next_key()),
                at,
            )?;
        }
        let field = self.push_field(field);
        if let ast::Definition::Initializer(initializer) = syntax.definition {
            self.records[record].default_members.push((field, initializer));
        }
        Ok(())
    }

    /// Counts a base or a field towards the depth of its class.
    pub(super) fn nest_in_record(&mut self, record: RecordId, member: Type, at: TokenId) -> Result<()> {
        self.program.types.count_member(self.program[record].ty, member);
        self.check_type_complexity(self.program[record].ty, at).map(drop)
    }

    fn field_width(&mut self, ty: Type, syntax: &'a ast::Expression<'a>) -> Result<u32> {
        let (Some(_), Some(layout)) = (self.program.integer_shape(ty), self.program.layout_of(ty)) else {
            bail!(self, syntax.at, diag::NonIntegralBitField(ty));
        };
        let (width, room) =
            (self.integer_constant(syntax, diag::ConstantRole::BitFieldWidth)?, i128::from(layout.size * 8));
        if !(0..=room).contains(&width) {
            bail!(self, syntax.at, diag::BitFieldWidth(room));
        }
        Ok(width as u32)
    }

    pub fn unnamed_field(&self, record: RecordId, ty: Type, at: TokenId) -> Field {
        Field {
            name: None,
            at,
            ty,
            record,
            index: self.program[record].fields.len() as u32,
            access: self.records[record].access,
            is_mutable: false,
            is_packed: false,
            may_overlap: false,
            captured_reference: None,
            bit_width: None,
            minimum_alignment: None,
            bit_offset: 0,
        }
    }

    pub fn push_field(&mut self, field: Field) -> FieldId {
        let id = self.program.fields.push(field);
        self.program[field.record].fields.push(id);
        id
    }

    pub(super) fn declare_anonymous(
        &mut self,
        record: RecordId,
        qualifiers: Qualifiers,
        at: TokenId,
    ) -> Result<()> {
        let (scope, ty) = (self.context.scope, self.program[record].ty.with(qualifiers));
        let anonymous = match self.record_of_scope(scope) {
            Some(outer) => Anonymous::Field(self.push_field(self.unnamed_field(outer, ty, at))),
            None if self.is_local_scope(scope) => {
                Anonymous::Variable(self.hidden_variable(ty, self.unevaluated_operand(ty, at)))
            }
            None => Anonymous::Variable(self.hidden_static(self.zero(ty, at))?),
        };
        self.records[record].anonymous = Some(anonymous);
        for (key, binding) in self.scopes[self.records[record].scope].in_order() {
            if let (Key::Word(name), Entity::Field(_)) = (key, binding.entity) {
                self.declare_name(scope, name, binding.entity, binding.at)?;
            }
        }
        Ok(())
    }

    /// The typedefs that no header can write. `va_list` is as the x86-64 System V ABI defines it.
    pub fn declare_builtin_types(&mut self) {
        let (at, pointer) = (TokenId::default(), self.program.types.pointer_to(Type::VOID));
        let name = TagName { spelling: TagSpelling::VaList, owner: Owner::GLOBAL, ordinal: 0 };
        let record = self.new_record(name, RecordKey::Struct, ScopeId::GLOBAL, at);
        for ty in [Type::UNSIGNED, Type::UNSIGNED, pointer, pointer] {
            self.push_field(self.unnamed_field(record, ty, at));
        }
        self.program.lay_out(record);
        self.va_list = self.program.types.array_of(self.program[record].ty, Extent::Known(1));
        let predeclared = [
            ("__builtin_va_list", self.va_list),
            ("__int128_t", Type::integer(IntegerKind::Int128)),
            ("__uint128_t", Type::integer(IntegerKind::UnsignedInt128)),
        ];
        for (name, ty) in predeclared {
            if let Some(name) = self.known_symbol(name) {
                self.scopes.bind(ScopeId::GLOBAL, Key::Word(name), Entity::Alias(ty), at);
            }
        }
    }
}
