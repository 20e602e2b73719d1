//! Whether a library's definitions are what the module has declared. LLVM's linker joins symbols by name alone.

use inkwell::module::Module;
use inkwell::types::BasicTypeEnum;
use inkwell::values::FunctionValue;

use super::{globals, is_shared_definition, name_of};
use crate::raw;

pub fn check(library: &Module, module: &Module) -> Result<(), String> {
    for wanted in globals(module).filter(|&global| global.is_declaration() && raw::is_used(global)) {
        let name = name_of(wanted);
        let offered = library
            .get_function(&name)
            .map(FunctionValue::as_global_value)
            .or_else(|| library.get_global(&name));
        let Some(offered) = offered.filter(|&offered| is_shared_definition(offered)) else { continue };
        match (raw::as_function(offered), raw::as_function(wanted)) {
            (Some(offered), Some(wanted)) if !have_one_signature(offered, wanted) => {
                let [offered, wanted] =
                    [offered, wanted].map(|function| function.get_type().print_to_string().to_string());
                return Err(format!(
                    "its '{name}' has the type '{offered}', but the code calls it as '{wanted}'"
                ));
            }
            (Some(offered), Some(wanted))
                if offered.get_call_conventions() != wanted.get_call_conventions() =>
            {
                return Err(format!(
                    "its '{name}' has another calling convention than the code calls it with"
                ));
            }
            (Some(_), None) => {
                return Err(format!("its '{name}' is a function, and the code needs a variable"));
            }
            (None, Some(_)) => {
                return Err(format!("its '{name}' is a variable, and the code needs a function"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn have_one_signature(one: FunctionValue, other: FunctionValue) -> bool {
    let parts = |function: FunctionValue<'_>| -> Vec<String> {
        let ty = function.get_type();
        let result = ty.get_return_type().map(shape).unwrap_or_default();
        let parameters = ty.get_param_types().into_iter().filter_map(|ty| ty.try_into().ok()).map(shape);
        parameters.chain([result, ty.is_var_arg().to_string()]).collect()
    };
    parts(one) == parts(other)
}

/// Each module has its own names for structs.
fn shape(ty: BasicTypeEnum) -> String {
    match ty {
        BasicTypeEnum::StructType(record) => {
            format!("{{{}}}", record.get_field_types_iter().map(shape).collect::<Vec<_>>().join(","))
        }
        BasicTypeEnum::ArrayType(array) => format!("[{} x {}]", array.len(), shape(array.get_element_type())),
        other => other.print_to_string().to_string(),
    }
}
