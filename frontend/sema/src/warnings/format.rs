//! `-Wformat`: the arguments of a `printf` or a `scanf`, against a format that is a string literal.
//!
//! As in clang, a difference of sign is allowed, but `long` for `long long` is not, though both have 64 bits here.

use chevronc_diagnostics::Warning;

use super::Findings;
use super::format_string::{Directive, Directives, Expected, Stop};
use crate::tree::walk::unconverted;
use crate::tree::*;

pub(super) fn check<'a>(findings: &mut Findings<'_, 'a>, call: &Call<'a>) {
    let program = findings.program;
    let Some((family, format, arguments)) = formatted_call(program, call) else { return };
    let format = unconverted(format);
    let ExpressionKind::String(text) = format.kind else { return };
    let is_narrow = program.types.element(format.ty).is_some_and(|unit| unit.unqualified() == Type::CHAR);
    if !is_narrow || !program.unit.warns(Warning::Format, format.at) {
        return;
    }

    let shown = String::from_utf8_lossy;
    let mut arguments = arguments.iter();
    for directive in Directives::new(family, text) {
        let Directive { text, stars, value } = match directive {
            Ok(directive) => directive,
            Err(Stop::Extension) => return,
            Err(Stop::Incomplete(text)) => {
                return warn(
                    findings,
                    format.at,
                    format!("the format ends within '{}'", shown(text).escape_debug()),
                );
            }
            Err(Stop::Invalid(text)) => {
                return warn(
                    findings,
                    format.at,
                    format!("invalid conversion '{}'", shown(text).escape_debug()),
                );
            }
        };
        for expected in std::iter::repeat_n(Expected::Integer(IntegerKind::Int), stars).chain(value) {
            let Some(&argument) = arguments.next() else {
                return warn(findings, format.at, format!("no argument is left for '{}'", shown(text)));
            };
            if !fits(program, expected, argument) {
                let expected = describe(program, expected);
                let given = program.display_type(argument.ty.unqualified());
                let message = format!("'{}' expects '{expected}', but gets '{given}'", shown(text));
                warn(findings, argument.at, message);
            }
        }
    }
    if let Some(extra) = arguments.next() {
        warn(findings, extra.at, "the format does not use this argument".to_owned());
    }
}

fn warn(findings: &mut Findings, at: TokenId, message: String) {
    findings.warn(Warning::Format, at, message, None);
}

/// The format and the values of a call, if its function has the `format` attribute or is one of the C library's.
fn formatted_call<'a>(
    program: &Program<'a>,
    call: &Call<'a>,
) -> Option<(FormatFamily, Operand<'a>, &'a [Operand<'a>])> {
    let (Callee::Direct(id) | Callee::Method(id, _) | Callee::Virtual(id, _)) = call.callee else {
        return None;
    };
    let function = &program[id];
    let signature = program.signature(id);
    if signature.arity != Arity::Variadic {
        return None;
    }
    let fixed = signature.parameters.len();
    let (family, position) = match (function.attributes.format, function.name) {
        (Some(format), _) if format.first_argument > 0 => {
            (format.family, usize::from(format.string).checked_sub(1 + usize::from(function.has_this))?)
        }
        (None, FunctionName::Identifier(name)) if function.language == LanguageLinkage::C => {
            let family = match program.text(name) {
                "printf" | "fprintf" | "sprintf" | "snprintf" => FormatFamily::Printf,
                "scanf" | "fscanf" | "sscanf" => FormatFamily::Scanf,
                _ => return None,
            };
            (family, fixed.checked_sub(1)?)
        }
        _ => return None,
    };
    Some((family, call.arguments.get(position)?, call.arguments.get(fixed..)?))
}

fn fits(program: &Program, expected: Expected, argument: Operand) -> bool {
    let kind = program.types.kind(argument.ty);
    let pointee = program.types.pointee(argument.ty).map(|pointee| program.types.kind(pointee));
    match (expected, kind, pointee) {
        (Expected::Integer(wanted), TypeKind::Integer(given), _) => signed(given) == signed(wanted),
        (Expected::Float(wanted), TypeKind::Float(given), _) => given == wanted,
        (Expected::Integer(_) | Expected::Float(_), ..) => false,
        (Expected::Pointer, TypeKind::Pointer(_) | TypeKind::NullPointer, _) => true,
        // It may well point to the right thing.
        (_, _, Some(TypeKind::Void)) => true,
        (Expected::PointerToInteger(wanted), _, Some(TypeKind::Integer(given))) => {
            signed(given) == signed(wanted)
        }
        (Expected::PointerToInteger(_), _, Some(TypeKind::Enum(_))) => true,
        (Expected::PointerToInteger(wanted), _, Some(TypeKind::Bool)) => wanted == IntegerKind::Char,
        (Expected::PointerToFloat(wanted), _, Some(TypeKind::Float(given))) => given == wanted,
        (Expected::PointerToPointer, _, Some(TypeKind::Pointer(_))) => true,
        _ => false,
    }
}

/// The plain signed type that has the rank of `kind`.
fn signed(kind: IntegerKind) -> IntegerKind {
    match (kind, IntegerShape::of(kind).bits) {
        (IntegerKind::LongLong | IntegerKind::UnsignedLongLong, _) => IntegerKind::LongLong,
        (_, 8) => IntegerKind::Char,
        (_, 16) => IntegerKind::Short,
        (_, 32) => IntegerKind::Int,
        (_, 64) => IntegerKind::Long,
        _ => IntegerKind::Int128,
    }
}

fn describe(program: &Program, expected: Expected) -> String {
    match expected {
        Expected::Integer(kind) => program.display_type(Type::integer(kind)),
        Expected::Float(kind) => program.display_type(Type::float(kind)),
        Expected::Pointer => "void *".to_owned(),
        Expected::PointerToInteger(kind) => program.display_type(Type::integer(kind)) + " *",
        Expected::PointerToFloat(kind) => program.display_type(Type::float(kind)) + " *",
        Expected::PointerToPointer => "void **".to_owned(),
    }
}
