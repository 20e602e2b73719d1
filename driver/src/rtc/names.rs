//! Name expressions, such as `scale<int>`, whose symbols a program wants to know.
//!
//! Each is compiled in a function of its own at the end of the source, which also instantiates what it names. The
//! symbol is read from that function's CIR, and the function is removed.

use std::ffi::CString;

use chevronc_cir::{Body, Module, Op, Symbol};

use crate::failure::Failure;

const FUNCTION_PREFIX: &str = "__chevronc_name_";

pub fn append(source: &[u8], expressions: &[CString]) -> Vec<u8> {
    let mut text = source.to_vec();
    for (index, expression) in expressions.iter().enumerate() {
        // The first line break may only end a backslash.
        let head = format!(
            "\n\nextern \"C\" __attribute__((device)) void {FUNCTION_PREFIX}{index}() {{\n\
             const volatile void *__address __attribute__((unused)) = (const volatile void *)(\n\
             #line 1 \"<name expression>\"\n"
        );
        text.extend([head.as_bytes(), expression.as_bytes(), b"\n); }\n"].concat());
    }
    text
}

pub fn take(module: &mut Module, expressions: &[CString]) -> Result<Vec<CString>, Failure> {
    let mut names = Vec::new();
    for (index, expression) in expressions.iter().enumerate() {
        let function = module.symbols.find(&format!("{FUNCTION_PREFIX}{index}"));
        let name = function.and_then(|function| named_by(module, module.symbols[function].body()?));
        let name = name.and_then(|name| CString::new(name).ok()).ok_or_else(|| {
            let expression = expression.to_string_lossy();
            Failure::error(format!(
                "the name expression '{expression}' is not a kernel or a variable's address"
            ))
            .with_help(
                "write a kernel as 'scale<int>', and a __device__ or __constant__ variable as '&table'",
            )
        })?;
        names.push(name);
    }
    module.symbols.retain(|_, symbol| !symbol.name().starts_with(FUNCTION_PREFIX));
    Ok(names)
}

/// The one kernel or device variable whose address the body takes, if it reads no value.
fn named_by<'a>(module: &'a Module, body: &Body) -> Option<&'a str> {
    let (mut names, mut reads) = (Vec::new(), false);
    body.walk(Body::ROOT, &mut |_, operation| match operation.op {
        Op::GetGlobal { symbol } => names.extend(registered_name(module, &module.symbols[symbol])),
        Op::Load { .. } => reads = true,
        _ => {}
    });
    match names[..] {
        [name] if !reads => Some(name),
        _ => None,
    }
}

fn registered_name<'a>(module: &'a Module, symbol: &'a Symbol) -> Option<&'a str> {
    match symbol.as_global() {
        Some(variable) => variable.registration.map(|mark| &module.names[mark.device_name]),
        None => chevronc_passes::is_kernel(symbol).then(|| symbol.name()),
    }
}
