//! How messages spell the entities that they mention. The quotes belong to the message.

use chevronc_diagnostics::Spell;

use super::Found;
use crate::evaluate::NotConstant;
use crate::prelude::*;

macro_rules! spellings {
    ($($ty:ty => |$value:pat_param, $program:pat_param| $text:expr;)*) => {$(
        impl Spell<Program<'_>> for $ty {
            fn spell(&self, $program: &Program<'_>) -> String {
                let $value = self;
                $text.into()
            }
        }
    )*};
}

spellings! {
    Type => |&ty, program| program.display_type(ty);
    RecordId => |&id, program| program.display_record(id);
    FunctionId => |&id, program| program.display_function(id);
    VariableId => |&id, program| program.display_variable(id);
    TemplateId => |&id, program| program.display_template(id);
    Owner => |&owner, program| program.display_owner(owner);
    Key => |key, program| program.display_function_name(key.function_name());
    FunctionName => |&name, program| program.display_function_name(name);
    Symbol => |&symbol, program| program.text(symbol);
    TokenId => |&token, program| program.unit.spelling(token);
    ast::AttributeName => |&name, program| program.attribute_name(name);
    NotConstant => |cause, program| cause.explain(program);

    ExecutionSpace => |space, _| space.spelling();
    MemorySpace => |space, _| space.spelling();
    Trait => |which, _| which.spelling();
    Operator => |operator, _| operator.spelling();
    BinaryOperator => |operator, _| operator.spelling();
    CastStyle => |&style, _| crate::display::cast_keyword(style).unwrap_or("cast");
    Step => |step, _| match step {
        Step::Increment => "increment",
        Step::Decrement => "decrement",
    };
    Access => |access, _| match access {
        Access::Public => "public",
        Access::Protected => "protected",
        Access::Private => "private",
    };
    Operands => |Operands(operands), program| {
        operands.iter().map(|operand| operand.spell(program)).collect::<Vec<_>>().join(" and ")
    };
}

/// Those of an overloaded operator.
#[derive(Clone, Debug)]
pub(crate) struct Operands(pub Vec<Found>);
