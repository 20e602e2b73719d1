//! Constants.

use super::{Parser, Result};
use crate::{ConstantId, ConstantValue, Displacement, GlobalView, TypeId, print_type};

impl Parser<'_> {
    pub(super) fn constant(&mut self) -> Result<ConstantId> {
        self.nested(|parser| parser.through_alias(Self::spelled_constant))
    }

    fn spelled_constant(&mut self) -> Result<ConstantId> {
        let start = self.offset;
        if !self.eat("#") {
            return self.expected("a constant");
        }
        let value = match self.word()? {
            "cir.int" => return self.number(start, Self::int_value),
            "cir.fp" => return self.number(start, Self::float_value),
            "cir.zero" => ConstantValue::Zero,
            "cir.undef" => ConstantValue::Undef,
            "cir.poison" => ConstantValue::Poison,
            "cir.bool" => ConstantValue::Bool(self.between("<", Self::boolean, ">")?),
            "cir.ptr" => ConstantValue::Pointer(self.integer_or_null::<i64>()?.unwrap_or(0) as u64),
            "cir.data_member" => ConstantValue::DataMember(self.integer_or_null()?),
            "cir.const_array" => self.between("<", Self::array_value, ">")?,
            "cir.const_record" | "cir.vtable" => {
                ConstantValue::Record(self.between("<", |parser| parser.constants("{", "}"), ">")?)
            }
            "cir.const_vector" => {
                ConstantValue::Vector(self.between("<", |parser| parser.constants("[", "]"), ">")?)
            }
            "cir.global_view" | "cir.global_offset" => {
                ConstantValue::GlobalView(self.between("<", Self::view, ">")?)
            }
            other => return self.fail_at(start, format!("unknown constant '#{other}'")),
        };
        let ty = self.after(":", Self::ty)?;
        Ok(self.module.constants.intern(ty, value))
    }

    pub(super) fn constants(&mut self, open: &str, close: &str) -> Result<Box<[ConstantId]>> {
        self.list(open, Self::constant, close).map(Vec::into)
    }

    fn number(
        &mut self,
        start: usize,
        read: fn(&Self, &str, TypeId) -> Option<ConstantValue>,
    ) -> Result<ConstantId> {
        let numeral = self.between("<", Self::numeral, ">")?;
        let ty = self.after(":", Self::ty)?;
        let value = read(self, numeral, ty);
        self.intern_number(start, numeral, ty, value)
    }

    /// An integer whose type is known from elsewhere.
    pub(super) fn bare_integer(&mut self, ty: TypeId) -> Result<ConstantId> {
        let start = self.offset;
        let numeral = self.numeral()?;
        self.intern_number(start, numeral, ty, self.int_value(numeral, ty))
    }

    fn intern_number(
        &mut self,
        start: usize,
        numeral: &str,
        ty: TypeId,
        value: Option<ConstantValue>,
    ) -> Result<ConstantId> {
        match value {
            Some(value) => Ok(self.module.constants.intern(ty, value)),
            None => self.fail_at(
                start,
                format!("'{numeral}' is not a value of type {}", print_type(&self.module, ty)),
            ),
        }
    }

    fn int_value(&self, numeral: &str, ty: TypeId) -> Option<ConstantValue> {
        let int = self.module.types.as_int(ty)?;
        let value = if int.signed { numeral.parse().ok()? } else { numeral.parse::<u128>().ok()? as i128 };
        (int.wrap(value) == value).then_some(ConstantValue::Int(value))
    }

    fn float_value(&self, numeral: &str, ty: TypeId) -> Option<ConstantValue> {
        self.module.types.as_float(ty)?.read(numeral).map(ConstantValue::Float)
    }

    fn integer_or_null<N: std::str::FromStr>(&mut self) -> Result<Option<N>> {
        self.between("<", |parser| (!parser.eat("null")).then(|| parser.builtin_integer()).transpose(), ">")
    }

    fn array_value(&mut self) -> Result<ConstantValue> {
        let value = if self.is_at("\"") {
            let bytes = self.bytes()?;
            self.optional(":", Self::ty)?;
            ConstantValue::Bytes(bytes.into())
        } else {
            ConstantValue::Array(self.constants("[", "]")?)
        };
        self.optional(",", |parser| parser.expect("trailing_zeros"))?;
        Ok(value)
    }

    fn view(&mut self) -> Result<GlobalView> {
        let symbol = self.symbol_use()?;
        let displacement = if !self.eat(",") {
            Displacement::Bytes(0)
        } else if self.is_at("[") {
            Displacement::Path(self.list("[", Self::builtin_integer, "]")?.into())
        } else {
            Displacement::Bytes(self.integer()?)
        };
        Ok(GlobalView { symbol, displacement })
    }
}
