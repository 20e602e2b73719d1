//! Each target's address spaces, numbered as LLVM numbers them.

use chevronc_cir::{AddressSpace, Architecture, Body, Global, LanguageSpace, Module, Op, Type};

use super::platform::architecture;

#[derive(Clone, Copy)]
pub struct Spaces {
    /// Where a plain pointer points.
    pub generic: AddressSpace,
    pub stack: AddressSpace,
    pub global: AddressSpace,
    pub shared: AddressSpace,
    constant: AddressSpace,
    /// Where a kernel finds the arguments that it takes by reference.
    pub kernel_arguments: AddressSpace,
    /// For constants and variables whose source names no space, such as string literals.
    unmarked_constant: AddressSpace,
    unmarked_variable: AddressSpace,
}

impl Spaces {
    pub fn of(module: &Module) -> Spaces {
        let numbers = match architecture(module) {
            // The `cpu` device marks shared memory until `cpu-kernels` has placed it.
            Architecture::X86_64 => [0, 0, 0, 3, 0, 0, 0, 0],
            Architecture::Nvptx => [0, 0, 1, 3, 4, 0, 0, 0],
            Architecture::Amdgpu => [0, 5, 1, 3, 4, 4, 4, 1],
            Architecture::Spirv => [4, 0, 1, 3, 1, 2, 1, 1],
        };
        let [
            generic,
            stack,
            global,
            shared,
            constant,
            kernel_arguments,
            unmarked_constant,
            unmarked_variable,
        ] = numbers.map(AddressSpace::target);
        Spaces {
            generic,
            stack,
            global,
            shared,
            constant,
            kernel_arguments,
            unmarked_constant,
            unmarked_variable,
        }
    }

    pub fn of_pointer(self, space: AddressSpace, pointee: &Type) -> AddressSpace {
        match space {
            AddressSpace::Default if matches!(pointee, Type::Function(_)) => space,
            AddressSpace::Default => self.generic,
            AddressSpace::Language(space) => self.of_language(space),
            AddressSpace::Target(_) => space,
        }
    }

    pub fn of_global(self, global: &Global) -> AddressSpace {
        match global.space {
            AddressSpace::Default if global.constant => self.unmarked_constant,
            AddressSpace::Default => self.unmarked_variable,
            AddressSpace::Language(space) => self.of_language(space),
            AddressSpace::Target(_) => global.space,
        }
    }

    fn of_language(self, space: LanguageSpace) -> AddressSpace {
        match space {
            LanguageSpace::OffloadPrivate => self.stack,
            LanguageSpace::OffloadLocal => self.shared,
            LanguageSpace::OffloadGlobal => self.global,
            LanguageSpace::OffloadConstant => self.constant,
            LanguageSpace::OffloadGeneric => self.generic,
        }
    }

    /// Whether all of a body's slots are on the stack.
    pub fn holds_slots_of(self, module: &Module, body: &Body) -> bool {
        let mut holds = true;
        if self.stack != AddressSpace::Default {
            body.walk(Body::ROOT, &mut |op, operation| {
                if matches!(operation.op, Op::Alloca { .. }) {
                    holds &= module.types.address_space(body.type_of(body.result(op))) == Some(self.stack);
                }
            });
        }
        holds
    }
}
