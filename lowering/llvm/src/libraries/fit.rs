//! Whether a library's definitions are what the module has declared. LLVM's linker joins symbols by name alone.

use inkwell::attributes::AttributeLoc;
use inkwell::module::Module;
use inkwell::targets::TargetData;
use inkwell::types::{AnyTypeEnum, BasicType, BasicTypeEnum, FunctionType};
use inkwell::values::GlobalValue;

use super::{globals, is_shared_definition, name_of};
use crate::machine::Machine;
use crate::raw;

pub fn check_symbols(library: &Module, module: &Module, machine: &Machine) -> Result<(), String> {
    for wanted in globals(module).filter(|&global| global.is_declaration() && raw::is_used(global)) {
        let name = name_of(wanted);
        let function = library.get_function(&name).map(|function| function.as_global_value());
        let offered =
            function.or_else(|| library.get_global(&name)).or_else(|| raw::find_alias(library, &name));
        if let Some(offered) = offered.filter(|&offered| is_shared_definition(offered)) {
            compare(offered, wanted, machine).map_err(|difference| format!("its '{name}' {difference}"))?;
        }
    }
    Ok(())
}

/// Runs when the library has been linked. One of AMD's processors cannot run another's instructions.
pub fn check_processors(module: &Module, machine: &Machine) -> Result<(), String> {
    let Some(wanted) = machine.cpu.as_deref().filter(|_| machine.is_amd()) else { return Ok(()) };
    for function in module.get_functions() {
        let Some(stated) = function.get_string_attribute(AttributeLoc::Function, "target-cpu") else {
            continue;
        };
        let stated = stated.get_string_value().to_string_lossy();
        if stated != wanted && !stated.ends_with("-generic") {
            let name = name_of(function.as_global_value());
            return Err(format!("its '{name}' is for {stated}, and the code is for {wanted}"));
        }
    }
    Ok(())
}

fn compare(offered: GlobalValue, wanted: GlobalValue, machine: &Machine) -> Result<(), String> {
    match (offered.get_value_type(), wanted.get_value_type()) {
        (AnyTypeEnum::FunctionType(has), AnyTypeEnum::FunctionType(needs)) => {
            if signature(has) != signature(needs) {
                let [has, needs] = [has, needs].map(|ty| ty.print_to_string().to_string());
                return Err(format!("has the type '{has}', but the code calls it as '{needs}'"));
            }
            match raw::as_function(offered).zip(raw::as_function(wanted)) {
                Some((has, needs)) if has.get_call_conventions() != needs.get_call_conventions() => {
                    Err("has another calling convention than the code calls it with".into())
                }
                _ => Ok(()),
            }
        }
        (AnyTypeEnum::FunctionType(_), _) => Err("is a function, and the code needs a variable".into()),
        (_, AnyTypeEnum::FunctionType(_)) => Err("is a variable, and the code needs a function".into()),
        _ => compare_variables(offered, wanted, machine),
    }
}

fn compare_variables(offered: GlobalValue, wanted: GlobalValue, machine: &Machine) -> Result<(), String> {
    if offered.as_pointer_value().get_type() != wanted.as_pointer_value().get_type() {
        return Err("is in another address space than the code declares it in".into());
    }
    let layout = TargetData::create(machine.data_layout());
    let [has, needs] = [offered, wanted].map(|variable| match variable.get_value_type() {
        ty if BasicTypeEnum::try_from(ty).is_ok_and(|ty| ty.is_sized()) => layout.get_abi_size(&ty),
        _ => 0,
    });
    // An array may be declared without its length.
    if needs != 0 && has != needs {
        Err(format!("has {has} bytes, and the code needs {needs}"))
    } else {
        Ok(())
    }
}

fn signature(ty: FunctionType) -> Vec<String> {
    let result = ty.get_return_type().map(shape).unwrap_or_default();
    let parameters = ty.get_param_types().into_iter().filter_map(|ty| ty.try_into().ok()).map(shape);
    parameters.chain([result, ty.is_var_arg().to_string()]).collect()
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
