//! The CIR type of each source type.

use chevronc_cir::{
    Align, Architecture, IntType, Member, RecordAbi, RecordBody, RecordKind, RecordPassing, TypeId,
};
use chevronc_sema::tree::{
    Extent, FloatKind, FunctionId, IntegerShape, Layout, Program, RecordId, RecordKey, TokenId, Type,
    TypeKind, Variable,
};

use crate::diag;
use crate::generator::Generator;

/// The x86-64 ABI aligns array variables of at least this many bytes to it.
const LARGE_ARRAY: u64 = 16;

#[derive(Clone, Copy)]
pub enum SizeLimit {
    Stack,
    /// Its bytes are spelled out in memory and in the object file.
    Initialized,
}

impl Generator<'_> {
    /// Every complete record that the result leads to has its members.
    pub fn lower_type(&mut self, ty: Type) -> TypeId {
        let lowered = self.name_type(ty);
        self.finish_records();
        lowered
    }

    /// A pointer to `pointee`, in the generic address space.
    pub fn lower_pointer_to(&mut self, pointee: Type) -> TypeId {
        let pointee = self.lower_type(pointee);
        self.module.types.pointer(pointee)
    }

    /// Lowers a type but not the members of its records, which may lead back to it.
    pub fn name_type(&mut self, ty: Type) -> TypeId {
        if let Some(&Some(lowered)) = self.types.get(ty.index()) {
            return lowered;
        }
        let lowered = self.name_new_type(ty);
        if ty.index() >= self.types.len() {
            self.types.resize(ty.index() + 1, None);
        }
        *self.types[ty.index()].insert(lowered)
    }

    fn name_new_type(&mut self, ty: Type) -> TypeId {
        let types = &self.program.types;
        match types.kind(ty) {
            TypeKind::Void => TypeId::VOID,
            TypeKind::Bool => TypeId::BOOL,
            TypeKind::NullPointer => TypeId::VOID_POINTER,
            TypeKind::Integer(kind) => self.module.types.int(int_type(IntegerShape::of(kind))),
            TypeKind::BitInt(shape) => {
                self.module.types.int(IntType { bit_precise: true, ..int_type(shape) })
            }
            TypeKind::Enum(id) => self.name_type(self.program[id].underlying),
            TypeKind::Float(kind) => float_type(kind),
            TypeKind::Complex(part) => self.name_complex(ty, part),
            TypeKind::Vector(vector) => {
                let element = self.name_type(vector.element);
                self.module.types.vector(element, vector.length)
            }
            TypeKind::Pointer(pointee) | TypeKind::Reference(pointee, _) => {
                let pointee = self.name_type(pointee);
                self.module.types.pointer(pointee)
            }
            // A method's address and the adjustment of `this`; for a field, its offset.
            TypeKind::MemberPointer { member, .. } if types.signature(member).is_some() => {
                self.module.types.tuple(&[TypeId::S64, TypeId::S64])
            }
            TypeKind::MemberPointer { .. } => TypeId::S64,
            TypeKind::Array(element, _) if types.is_variable_length(ty) => self.name_type(element),
            TypeKind::Array(element, extent) => {
                let element = self.name_type(element);
                self.module.types.array(element, if let Extent::Known(length) = extent { length } else { 0 })
            }
            TypeKind::Function(signature) => self.name_function_type(signature, None),
            TypeKind::Record(record) => self.name_record(record),
            kind => unreachable!("{kind:?} is only found in templates and in programs with errors"),
        }
    }

    fn name_complex(&mut self, ty: Type, part: Type) -> TypeId {
        let members = vec![Member::data(self.name_type(part)); 2];
        let types = &mut self.module.types;
        let record = types.new_record(&self.program.display_type(ty.unqualified()), RecordKind::Struct);
        types.complete_record(record, RecordBody { members, packed: false, union_padding: None });
        types.set_record_abi(record, RecordAbi { passing: RecordPassing::Complex, alignment: None });
        record
    }

    /// Zero for a type with no size.
    pub fn size_of(&self, ty: Type) -> u64 {
        self.program.layout_of(ty).map_or(0, |layout| layout.size)
    }

    /// What is known of an address that may be that of a base, which its virtual bases do not align.
    pub fn align_behind_pointer(&self, ty: Type) -> Align {
        match self.program.types.record(ty).map(|class| &self.program[class]) {
            Some(class) if !class.virtual_bases.is_empty() && class.layout.is_some() => {
                Align::new(class.as_base.alignment.into()).min(self.align_of_element(ty))
            }
            _ => self.align_of_element(ty),
        }
    }

    /// What is known of a complete object that a pointer leads to, which may be declared with a less aligned typedef.
    pub fn align_of_element(&self, ty: Type) -> Align {
        match self.program.lowered_alignments.get(&self.program.types.innermost_element(ty).unqualified()) {
            Some(&bytes) => Align::new(bytes.into()),
            None => self.align_of(ty),
        }
    }

    /// What is known of the address of any complete object of this type.
    pub fn align_of(&self, ty: Type) -> Align {
        let element = self.program.types.innermost_element(ty);
        self.program.layout_of(element).map_or(Align::ONE, alignment)
    }

    pub fn align_of_variable(&self, variable: &Variable) -> Align {
        let types = &self.program.types;
        let natural = self.align_of(variable.ty);
        if let Some(bytes) = variable.minimum_alignment {
            return natural.max(Align::new(bytes.into()));
        }
        let is_large_array = types.element(variable.ty).is_some()
            && (types.is_variable_length(variable.ty) || self.size_of(variable.ty) >= LARGE_ARRAY);
        if is_large_array && self.targets(Architecture::X86_64) {
            natural.max(Align::new(LARGE_ARRAY))
        } else {
            natural
        }
    }

    /// Whether objects of this type are built in memory, and are not values.
    pub fn is_aggregate(&self, ty: Type) -> bool {
        match self.program.types.kind(ty) {
            TypeKind::Record(_) | TypeKind::Array(..) | TypeKind::Complex(_) => true,
            TypeKind::MemberPointer { member, .. } => self.program.types.signature(member).is_some(),
            _ => false,
        }
    }

    /// A null pointer to a field is -1, so what holds one cannot be cleared byte by byte.
    pub fn zero_has_no_bits_set(&self, ty: Type) -> bool {
        let types = &self.program.types;
        match types.kind(types.innermost_element(ty)) {
            TypeKind::MemberPointer { member, .. } => types.signature(member).is_some(),
            TypeKind::Record(id) => self.records[&id].zero_has_no_bits_set,
            _ => true,
        }
    }

    /// The destructor of a class, or of the elements of an array, unless destroying it does nothing.
    pub fn destructor_of(&self, ty: Type) -> Option<FunctionId> {
        destructor_of(self.program, ty)
    }

    /// The class that `ty` is, points to or refers to.
    pub fn class_behind(&self, ty: Type) -> Option<RecordId> {
        class_behind(self.program, ty)
    }

    pub fn is_union(&self, ty: Type) -> bool {
        self.program.types.record(ty).is_some_and(|record| self.program[record].key == RecordKey::Union)
    }

    /// Whether an object of type `ty` is within the limit. If it is not, that is reported.
    pub fn check_size(&mut self, ty: TypeId, limit: SizeLimit, at: TokenId) -> bool {
        let most = match limit {
            SizeLimit::Stack => 1 << 30,
            SizeLimit::Initialized => 1 << 28,
        };
        let length = self.module.types.elements(ty).map_or(0, |(_, length)| length);
        let fits = self.module.types.size_of(ty).max(length) <= most;
        if !fits {
            let problem = match limit {
                SizeLimit::Stack => diag::StackObjectTooLarge(most),
                SizeLimit::Initialized => diag::InitializedObjectTooLarge(most),
            };
            self.report(at, problem);
        }
        fits
    }
}

pub fn class_behind(program: &Program, ty: Type) -> Option<RecordId> {
    let types = &program.types;
    types.record(types.pointee(ty).unwrap_or_else(|| types.without_reference(ty)))
}

pub fn destructor_of(program: &Program, ty: Type) -> Option<FunctionId> {
    program[program.types.record(program.types.innermost_element(ty))?].destructor
}

/// The types of a record's fields, and then of its bases.
pub fn part_types<'a>(program: &'a Program, id: RecordId) -> impl Iterator<Item = Type> + 'a {
    let fields = program[id].fields.iter().map(|&field| program[field].ty);
    fields.chain(program[id].bases.iter().map(|base| program[base.record].ty))
}

pub fn alignment(layout: Layout) -> Align {
    Align::new(layout.alignment.into())
}

fn int_type(shape: IntegerShape) -> IntType {
    IntType { signed: shape.is_signed(), bits: shape.bits as u8, bit_precise: false }
}

fn float_type(kind: FloatKind) -> TypeId {
    match kind {
        FloatKind::BFloat16 => TypeId::BF16,
        FloatKind::Half => TypeId::F16,
        FloatKind::Float => TypeId::FLOAT,
        FloatKind::Double => TypeId::DOUBLE,
        FloatKind::LongDouble => TypeId::LONG_DOUBLE,
    }
}
