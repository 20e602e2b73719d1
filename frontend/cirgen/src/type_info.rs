//! The `std::type_info` objects behind `typeid`, `dynamic_cast` and exceptions, as the Itanium ABI has them.
//!
//! Each starts with a pointer into the virtual table of a class of the C++ runtime, and the type's name.

use chevronc_cir::{self as cir, ConstantId, ConstantValue, Symbol, SymbolId, TypeId};
use chevronc_sema::tree::{
    Access, Exceptions, Hierarchy, Instance, Linkage, Owner, RecordId, TemplateArgument, TokenId, Type,
    TypeKind,
};
use rustc_hash::FxHashSet;

use crate::generator::Generator;
use crate::mangle;
use crate::virtual_table::SLOT_SIZE;

// Flags of `__vmi_class_type_info`, of each of its bases, and of `__pbase_type_info`.
const HAS_REPEATED_BASE: i128 = 1;
const IS_DIAMOND_SHAPED: i128 = 2;
const BASE_IS_VIRTUAL: i128 = 1;
const BASE_IS_PUBLIC: i128 = 2;
const BASE_OFFSET_SHIFT: u32 = 8;
const POINTEE_IS_INCOMPLETE: u32 = 8;
const POINTEE_IS_NOEXCEPT: u32 = 0x40;

impl Generator<'_> {
    pub fn type_info(&mut self, ty: Type, at: TokenId) -> SymbolId {
        let ty = self.program.types.without_reference(ty).unqualified();
        self.type_info_named(ty, &mangle::type_name(self.program, ty), at)
    }

    fn type_info_named(&mut self, ty: Type, mangled: &str, at: TokenId) -> SymbolId {
        let name = format!("_ZTI{mangled}");
        if let Some(symbol) = self.module.symbols.find(&name) {
            return symbol;
        }
        let Some(linkage) = self.type_info_linkage(ty) else { return self.runtime_variable(&name) };

        let (class, details) = self.type_details(ty, at);
        let table = self.runtime_variable(&format!("_ZTVN10__cxxabiv1{}{class}E", class.len()));
        let table = self.module.address_constant(TypeId::VOID_POINTER, table, 2 * SLOT_SIZE as i64);
        // The runtime compares types by their names, but for those that start with a star.
        let mark = if self.is_local_type(ty) { "*" } else { "" };
        let text = self.module.string_constant(TypeId::S8, format!("{mark}{mangled}").as_bytes());
        let text = self.define_type_data(&format!("_ZTS{mangled}"), text, ty, linkage, at);

        let values: Vec<_> = [table, self.module.address_constant(TypeId::VOID_POINTER, text, 0)]
            .into_iter()
            .chain(details)
            .collect();
        let types: Vec<_> = values.iter().map(|&value| self.module.constants[value].ty).collect();
        let record = self.module.types.tuple(&types);
        let value = self.module.constants.intern(record, ConstantValue::Record(values.into()));
        self.define_type_data(&name, value, ty, linkage, at)
    }

    fn define_type_data(
        &mut self,
        name: &str,
        value: ConstantId,
        described: Type,
        linkage: cir::Linkage,
        at: TokenId,
    ) -> SymbolId {
        let ty = self.module.constants[value].ty;
        let mut symbol = Symbol::global(self.unused_name(name), ty, self.location(at));
        symbol.global_mut().initializer = Some(value);
        let align = self.module.types.align_of(ty);
        self.add_class_data(symbol, self.program.types.record(described), Some(linkage), align)
    }

    /// `None` if another unit defines it, or the C++ runtime: that has the fundamental types and pointers to them.
    fn type_info_linkage(&self, ty: Type) -> Option<cir::Linkage> {
        let types = &self.program.types;
        let is_fundamental = |ty| {
            use TypeKind::*;
            matches!(types.kind(ty), Void | Bool | NullPointer | Integer(_) | Float(_))
        };
        match types.kind(ty) {
            _ if is_fundamental(ty) => None,
            TypeKind::Pointer(pointee) if is_fundamental(pointee) && !pointee.is_volatile() => None,
            _ if self.leads_to_incomplete_class(ty) || self.is_local_type(ty) => Some(cir::Linkage::Internal),
            TypeKind::Record(class) => self.class_data_linkage(class),
            _ => Some(cir::Linkage::LinkonceOdr),
        }
    }

    fn leads_to_incomplete_class(&self, ty: Type) -> bool {
        match self.program.types.kind(ty) {
            TypeKind::Pointer(pointee) => self.leads_to_incomplete_class(pointee),
            TypeKind::Record(class) => self.program[class].layout.is_none(),
            _ => false,
        }
    }

    /// The runtime's class for this kind of type, and the fields that it adds to `std::type_info`.
    fn type_details(&mut self, ty: Type, at: TokenId) -> (&'static str, Vec<ConstantId>) {
        match self.program.types.kind(ty) {
            TypeKind::Record(class) => self.class_details(class, at),
            TypeKind::Pointer(pointee) => ("__pointer_type_info", self.pointer_details(pointee, at)),
            TypeKind::MemberPointer { class, member } => {
                let mut details = self.pointer_details(member, at);
                details.push(self.type_info_constant(class, at));
                ("__pointer_to_member_type_info", details)
            }
            TypeKind::Enum(_) => ("__enum_type_info", Vec::new()),
            TypeKind::Array(..) => ("__array_type_info", Vec::new()),
            TypeKind::Function(_) => ("__function_type_info", Vec::new()),
            _ => ("__fundamental_type_info", Vec::new()),
        }
    }

    fn type_info_constant(&mut self, ty: Type, at: TokenId) -> ConstantId {
        let symbol = self.type_info(ty, at);
        self.module.address_constant(TypeId::VOID_POINTER, symbol, 0)
    }

    /// The ABI's bits for `const`, `volatile` and `restrict` are those of [`Type::qualifiers`].
    fn pointer_details(&mut self, pointee: Type, at: TokenId) -> Vec<ConstantId> {
        let incomplete = if self.leads_to_incomplete_class(pointee) { POINTEE_IS_INCOMPLETE } else { 0 };
        let mut flags = pointee.qualifiers().bits() | incomplete;
        let mut name = mangle::type_name(self.program, pointee.unqualified());
        // A flag stands for a function's `noexcept`, so that a handler for a plain pointer matches too.
        if self.program.types.signature(pointee).is_some_and(|it| it.exceptions == Exceptions::Never) {
            flags |= POINTEE_IS_NOEXCEPT;
            name = name.replacen("Do", "", 1);
        }
        let pointee = self.type_info_named(pointee.unqualified(), &name, at);
        vec![
            self.module.int_constant(TypeId::U32, flags.into()),
            self.module.address_constant(TypeId::VOID_POINTER, pointee, 0),
        ]
    }

    fn class_details(&mut self, class: RecordId, at: TokenId) -> (&'static str, Vec<ConstantId>) {
        let program = self.program;
        match program[class].bases[..] {
            [] => ("__class_type_info", Vec::new()),
            [base] if base.access == Access::Public && !base.is_virtual && base.offset == 0 => {
                ("__si_class_type_info", vec![self.type_info_constant(program[base.record].ty, at)])
            }
            ref bases => {
                let mut details = [self.hierarchy_flags(class), bases.len() as i128]
                    .map(|word| self.module.int_constant(TypeId::U32, word))
                    .to_vec();
                for base in bases {
                    let access = if base.access == Access::Public { BASE_IS_PUBLIC } else { 0 };
                    details.push(self.type_info_constant(program[base.record].ty, at));
                    let place = match base.is_virtual {
                        true => {
                            i128::from(self.virtual_base_slot(class, base.record)) << BASE_OFFSET_SHIFT
                                | BASE_IS_VIRTUAL
                        }
                        false => i128::from(base.offset) << BASE_OFFSET_SHIFT,
                    };
                    details.push(self.module.int_constant(TypeId::S64, place | access));
                }
                ("__vmi_class_type_info", details)
            }
        }
    }

    fn hierarchy_flags(&self, class: RecordId) -> i128 {
        let (mut flags, mut seen) = (0, FxHashSet::default());
        for subobject in Hierarchy::new(self.program, class).subobjects {
            if !seen.insert(subobject.class) {
                flags |= HAS_REPEATED_BASE;
            }
            if subobject.derived.len() > 1 {
                flags |= IS_DIAMOND_SHAPED;
            }
        }
        flags
    }

    /// Whether another unit could have a different type with the same mangled name.
    pub fn is_local_type(&self, ty: Type) -> bool {
        match self.program.types.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                self.is_local_type(inner)
            }
            TypeKind::MemberPointer { class, member } => {
                self.is_local_type(class) || self.is_local_type(member)
            }
            TypeKind::Function(signature) => {
                signature.parameters.iter().chain([&signature.result]).any(|&part| self.is_local_type(part))
            }
            TypeKind::Record(class) => self.is_local_owner(Owner::Record(class)),
            TypeKind::Enum(id) => self.is_local_owner(self.program[id].name.owner),
            _ => false,
        }
    }

    fn is_local_owner(&self, owner: Owner) -> bool {
        let is_local = match owner {
            Owner::Namespace(namespace) => owner != Owner::GLOBAL && self.program[namespace].name.is_none(),
            Owner::Function(function) => {
                matches!(self.program[function].linkage, Linkage::Internal | Linkage::External)
            }
            Owner::Record(class) => self.program[class]
                .instance
                .is_some_and(|Instance { arguments, .. }| self.has_local_argument(arguments)),
        };
        is_local || self.program.parent(owner).is_some_and(|parent| self.is_local_owner(parent))
    }

    fn has_local_argument(&self, arguments: &[TemplateArgument]) -> bool {
        arguments.iter().any(|&argument| match argument {
            TemplateArgument::Type(ty) | TemplateArgument::Integer(ty, _) => self.is_local_type(ty),
            TemplateArgument::Function(_, function) => self.program[function].linkage == Linkage::Internal,
            TemplateArgument::Variable(_, variable) => self.program[variable].linkage == Linkage::Internal,
            TemplateArgument::Pack(arguments) => self.has_local_argument(arguments),
            _ => false,
        })
    }
}
