//! Messages as typed values, declared together with their wording and put into words only when they are shown.
//!
//! A catalogue is an enum whose variants carry what the message is about. `C` is whatever knows how to spell those
//! things: for sema, the program whose types and functions they are.
//!
//! ```text
//! errors! {
//!     pub enum ClassError in Program<'_> {
//!         FinalBase(ty: Type) = "base '{ty}' is marked 'final'";
//!         AutoField = "a field cannot be 'auto'", help "write its type";
//!     }
//! }
//! ```

use crate::{Diagnostic, Location};

/// A message, or anything that a message can mention.
pub trait Spell<C> {
    fn spell(&self, context: &C) -> String;
}

/// A variant of an enum that [`errors!`](crate::errors) declares.
pub trait NamedError<C>: Spell<C> {
    /// The variant's name in kebab case.
    fn name(&self) -> &'static str;

    /// What the user can do about it.
    fn help(&self, context: &C) -> Option<String>;

    fn to_diagnostic(&self, location: Option<Location>, context: &C) -> Diagnostic {
        let error =
            Diagnostic { name: Some(self.name()), ..Diagnostic::error(location, self.spell(context)) };
        match self.help(context) {
            Some(help) => error.with_help(help),
            None => error,
        }
    }
}

macro_rules! spelled_as_displayed {
    ($($ty:ty),*) => {$(
        impl<C> Spell<C> for $ty {
            fn spell(&self, _: &C) -> String {
                self.to_string()
            }
        }
    )*};
}
spelled_as_displayed!(char, i128, u32, u64, usize, String);

/// What is absent leaves no words.
impl<C, T: Spell<C>> Spell<C> for Option<T> {
    fn spell(&self, context: &C) -> String {
        self.as_ref().map(|value| value.spell(context)).unwrap_or_default()
    }
}

/// Declares an enum of notes, or of parts of messages, and implements [`Spell`] for it.
#[macro_export]
macro_rules! phrases {
    ($(
        $(#[$meta:meta])*
        $visibility:vis enum $enum:ident in $context:ty {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $ty:ty),+))? = $text:literal;)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility enum $enum {
            $($(#[$doc])* $variant $(($($ty),+))?,)*
        }

        impl $crate::Spell<$context> for $enum {
            fn spell(&self, _context: &$context) -> String {
                match self {
                    $(Self::$variant $(($($field),+))? => {
                        $($(let $field = $crate::Spell::spell($field, _context);)+)?
                        format!($text)
                    })*
                }
            }
        }
    )*};
}

/// Declares an enum of errors, and implements [`NamedError`] for it. `strum::VariantNames` lists the names.
#[macro_export]
macro_rules! errors {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $enum:ident in $context:ty {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $ty:ty),+))? = $text:literal $(, help $help:literal)?;)*
        }
    ) => {
        $crate::phrases! {
            $(#[$meta])*
            #[derive(strum::IntoStaticStr, strum::VariantNames)]
            #[strum(serialize_all = "kebab-case")]
            $visibility enum $enum in $context {
                $($(#[$doc])* $variant $(($($field: $ty),+))? = $text;)*
            }
        }

        impl $crate::NamedError<$context> for $enum {
            fn name(&self) -> &'static str {
                self.into()
            }

            #[allow(unused_variables, reason = "a help need not mention every field")]
            fn help(&self, context: &$context) -> Option<String> {
                match self {
                    $(Self::$variant $(($($field),+))? => {
                        $($(let $field = $crate::Spell::spell($field, context);)+)?
                        None$(.or(Some(format!($help))))?
                    })*
                }
            }
        }
    };
}
