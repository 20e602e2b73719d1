//! Types and their aliases.

use super::{Parser, Result};
use crate::{
    AddressSpace, FunctionType, IntType, Member, MemberKind, RecordBody, RecordKind, Type, TypeId, print_type,
};

impl Parser<'_> {
    pub(super) fn type_alias(&mut self) -> Result<()> {
        let alias = self.between("!", Self::word, "=")?;
        let ty = self.ty()?;
        self.type_aliases.insert(alias, ty);
        Ok(())
    }

    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let start = self.offset;
        if !self.eat("!") {
            return self.expected("a type");
        }
        let name = self.word()?;
        match name {
            "cir.void" => Ok(TypeId::VOID),
            "cir.bool" => Ok(TypeId::BOOL),
            "cir.f16" => Ok(TypeId::F16),
            "cir.bf16" => Ok(TypeId::BF16),
            "cir.float" => Ok(TypeId::FLOAT),
            "cir.double" => Ok(TypeId::DOUBLE),
            "cir.f80" => Ok(TypeId::LONG_DOUBLE),
            "cir.f128" => Ok(TypeId::F128),
            "cir.long_double" => self.parameters_of(Self::ty),
            "cir.int" => self.parameters_of(Self::int_type),
            "cir.ptr" => self.parameters_of(Self::pointer_type),
            "cir.array" => self.parameters_of(Self::array_type),
            "cir.vector" => self.parameters_of(Self::vector_type),
            "cir.func" => self.parameters_of(Self::function_type),
            "cir.data_member" => self.parameters_of(Self::data_member_type),
            "cir.union" => self.parameters_of(|parser| parser.record_type(RecordKind::Union)),
            "cir.struct" | "cir.record" => self.parameters_of(|parser| {
                let kind = parser.eat_keyword().unwrap_or(RecordKind::Struct);
                parser.record_type(kind)
            }),
            _ => match self.type_aliases.get(name) {
                Some(&ty) => Ok(ty),
                None => self.fail_at(start, format!("unknown type '!{name}'")),
            },
        }
    }

    fn parameters_of(&mut self, parse: impl FnOnce(&mut Self) -> Result<TypeId>) -> Result<TypeId> {
        self.nested(|parser| parser.between("<", parse, ">"))
    }

    fn int_type(&mut self) -> Result<TypeId> {
        let signed = self.eat("s");
        if !signed && !self.eat("u") {
            return self.expected("'s' or 'u'");
        }
        self.expect(",")?;
        let start = self.offset;
        let bits = self.integer::<u32>()?;
        let Some(bits) = u8::try_from(bits).ok().filter(|bits| (1..=IntType::MAX_BITS).contains(bits)) else {
            return self.fail_at(start, format!("an integer has 1 to {} bits", IntType::MAX_BITS));
        };
        let bit_precise = self.optional(",", |parser| parser.expect("bitint"))?.is_some();
        Ok(self.module.types.int(IntType { signed, bits, bit_precise }))
    }

    fn pointer_type(&mut self) -> Result<TypeId> {
        let pointee = self.ty()?;
        let space = self.optional(",", Self::address_space)?.unwrap_or_default();
        Ok(self.module.types.pointer_in(pointee, space))
    }

    /// The default space, if none stands here.
    pub(super) fn address_space(&mut self) -> Result<AddressSpace> {
        if let Some(space) = self.clause("lang_address_space", Self::keyword)? {
            return Ok(AddressSpace::Language(space));
        }
        Ok(AddressSpace::target(self.clause("target_address_space", Self::integer)?.unwrap_or(0)))
    }

    fn array_type(&mut self) -> Result<TypeId> {
        let (element, length) = (self.ty()?, self.after("x", Self::integer)?);
        Ok(self.module.types.array(element, length))
    }

    fn vector_type(&mut self) -> Result<TypeId> {
        let start = self.offset;
        let (length, element) = (self.integer()?, self.after("x", Self::ty)?);
        if length == 0
            || !matches!(
                self.module.types[element],
                Type::Bool | Type::Int(_) | Type::Float(_) | Type::Pointer { .. }
            )
        {
            return self.fail_at(start, "a vector holds one or more numbers or pointers");
        }
        Ok(self.module.types.vector(element, length))
    }

    fn function_type(&mut self) -> Result<TypeId> {
        let (parameters, variadic) = self.parameter_list(Self::ty)?;
        let result = self.optional("->", Self::ty)?.unwrap_or(TypeId::VOID);
        let function = FunctionType { parameters: parameters.into(), result, variadic };
        Ok(self.module.types.intern(Type::Function(function)))
    }

    /// The parameters in parentheses, and whether `...` follows them.
    pub(super) fn parameter_list<T>(
        &mut self,
        mut parameter: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<(Vec<T>, bool)> {
        let mut variadic = false;
        let item = |parser: &mut Self| {
            if variadic {
                return parser.fail("nothing may follow '...'");
            }
            variadic = parser.eat("...");
            (!variadic).then(|| parameter(parser)).transpose()
        };
        let parameters = self.list("(", item, ")")?;
        Ok((parameters.into_iter().flatten().collect(), variadic))
    }

    fn data_member_type(&mut self) -> Result<TypeId> {
        let (member, class) = (self.ty()?, self.after("in", Self::ty)?);
        Ok(self.module.types.intern(Type::DataMember { member, class }))
    }

    fn record_type(&mut self, kind: RecordKind) -> Result<TypeId> {
        if !self.is_at("\"") {
            let body = self.record_body()?;
            return Ok(self.module.types.anonymous_record(kind, body));
        }
        let start = self.offset;
        let name = self.string()?;
        let types = &mut self.module.types;
        let ty = types.named_record(&name).unwrap_or_else(|| types.new_record(&name, kind));
        let body = (!self.is_at(">") && !self.eat("incomplete")).then(|| self.record_body()).transpose()?;
        let record = self.module.types.as_record(ty).expect("the type was found among the records");
        match (record.body(), body) {
            _ if record.kind != kind => return self.fail_at(start, format!("'{name}' is a {}", record.kind)),
            (Some(earlier), Some(body)) if *earlier != body => {
                return self.fail_at(start, format!("'{name}' is already defined with other members"));
            }
            (None, Some(body)) => self.module.types.complete_record(ty, body),
            _ => {}
        }
        Ok(ty)
    }

    fn record_body(&mut self) -> Result<RecordBody> {
        let packed = self.eat("packed");
        let member = |parser: &mut Self| {
            Ok(Member { kind: parser.eat_keyword().unwrap_or(MemberKind::Data), ty: parser.sized_type()? })
        };
        let members = self.list("{", member, "}")?;
        let union_padding =
            self.optional(",", |parser| parser.between("padding = {", Self::sized_type, "}"))?;
        Ok(RecordBody { members, packed, union_padding })
    }

    fn sized_type(&mut self) -> Result<TypeId> {
        let start = self.offset;
        let ty = self.ty()?;
        if self.module.types.layout(ty).is_none() {
            return self
                .fail_at(start, format!("a member of type {} has no size", print_type(&self.module, ty)));
        }
        Ok(ty)
    }
}
