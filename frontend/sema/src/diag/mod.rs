//! The catalogue of everything that the analysis can say, with a file for each subject.
//!
//! An error is a value such as `diag::FinalBase(ty)`. It holds ids and numbers, and is put into words only if it is
//! reported. Its name, `final-base`, is what `-fdiagnostics-show-name` shows, so renaming a variant is a change that
//! users see. A test asks for a case that provokes each name.

mod attributes;
mod builtins;
mod calls;
mod classes;
mod conversions;
mod declarations;
mod expressions;
mod gpu;
mod names;
mod notes;
mod phrases;
mod spelling;
mod statements;
mod templates;
mod types;
mod unsupported;
mod warnings;

use chevronc_diagnostics::{NamedError, Spell};
pub(crate) use notes::Note;
pub(crate) use phrases::*;
pub(crate) use spelling::Operands;
use strum::VariantNames;
pub(crate) use unsupported::MissingFeature;
pub(crate) use warnings::WarningText;

use crate::tree::Program;

macro_rules! subjects {
    ($($subject:ident($module:ident::$enum:ident),)*) => {
        $(pub(crate) use $module::$enum::*;)*

        /// Any error of the catalogue.
        #[derive(Clone, Debug)]
        pub(crate) enum Problem {
            $($subject($module::$enum),)*
        }

        $(impl From<$module::$enum> for Problem {
            fn from(error: $module::$enum) -> Self {
                Self::$subject(error)
            }
        })*

        impl Problem {
            pub fn named<'p>(&self) -> &dyn NamedError<Program<'p>> {
                match self {
                    $(Self::$subject(error) => error,)*
                }
            }
        }

        /// The name of every error that the analysis can report.
        pub fn error_names() -> Vec<&'static str> {
            [$($module::$enum::VARIANTS),*].concat()
        }
    };
}

subjects! {
    Attribute(attributes::AttributeError),
    Builtin(builtins::BuiltinError),
    Call(calls::CallError),
    Class(classes::ClassError),
    Conversion(conversions::ConversionError),
    Declaration(declarations::DeclarationError),
    Expression(expressions::ExpressionError),
    Gpu(gpu::GpuError),
    Name(names::NameError),
    Statement(statements::StatementError),
    Template(templates::TemplateError),
    Type(types::TypeError),
    Unsupported(unsupported::MissingFeature),
}

impl Spell<Program<'_>> for Problem {
    fn spell(&self, program: &Program<'_>) -> String {
        self.named().spell(program)
    }
}
