//! LLVM's builder of debug information. inkwell's cannot describe base classes, `void *`, pointers to functions or
//! PTX's lines, and takes the record that declares a variable for an instruction.
//!
//! Every call here is sound for the same reasons: the context keeps each node alive until [`Writer::finish`], each
//! string and array is passed with its length, and CIR's verifier has checked that each operand is of the right kind.

#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_uint};
use std::ptr;

use chevronc_cir::{self as cir, DebugEntry, DebugTag, Language, Location};
use inkwell::basic_block::BasicBlock;
use inkwell::context::ContextRef;
use inkwell::llvm_sys::core::{LLVMGlobalSetMetadata, LLVMSetCurrentDebugLocation2};
use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue};

use super::Step;
use crate::Optimization;
use crate::builder::Value;

/// The numbers that DWARF gives to things.
mod dwarf {
    pub const TAG_REFERENCE: u32 = 0x10;
    pub const TAG_STRUCT: u32 = 0x13;
    pub const TAG_CONST: u32 = 0x26;
    pub const TAG_VOLATILE: u32 = 0x35;
    pub const BOOLEAN: u32 = 2;
    pub const FLOAT: u32 = 4;
    pub const SIGNED: u32 = 5;
    pub const SIGNED_CHARACTER: u32 = 6;
    pub const UNSIGNED: u32 = 7;
    pub const UNSIGNED_CHARACTER: u32 = 8;
    pub const OP_DEREFERENCE: u64 = 0x06;
    pub const OP_ADD_CONSTANT: u64 = 0x23;
}

const PRODUCER: &str = concat!("chevronc ", env!("CARGO_PKG_VERSION"));
const NO_TEXT: *const c_char = c"".as_ptr();
const NO_NODE: LLVMMetadataRef = ptr::null_mut();

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Node(LLVMMetadataRef);

impl Node {
    pub const NONE: Node = Node(NO_NODE);

    /// Makes this the location of the instructions that follow.
    pub fn set_as_location(self, builder: &inkwell::builder::Builder) {
        // SAFETY: null stands for no location.
        unsafe { LLVMSetCurrentDebugLocation2(builder.as_mut_ptr(), self.0) }
    }
}

/// LLVM's `DebugEmissionKind`. The C interface passes any on, but has no name for the last.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Emission {
    Everything = 1,
    Lines = 2,
    /// `.loc` and `.file` alone. With more, ptxas refuses to optimise.
    Directives = 3,
}

unsafe extern "C" {
    #[link_name = "LLVMDIBuilderCreateCompileUnit"]
    fn create_compile_unit(
        builder: LLVMDIBuilderRef,
        language: LLVMDWARFSourceLanguage,
        file: LLVMMetadataRef,
        producer: *const c_char,
        producer_length: usize,
        is_optimized: c_int,
        flags: *const c_char,
        flags_length: usize,
        runtime_version: c_uint,
        split_name: *const c_char,
        split_name_length: usize,
        emission: Emission,
        split_id: c_uint,
        splits_inlining: c_int,
        is_for_profiling: c_int,
        root: *const c_char,
        root_length: usize,
        sdk: *const c_char,
        sdk_length: usize,
    ) -> LLVMMetadataRef;
}

pub struct Writer<'ctx> {
    builder: LLVMDIBuilderRef,
    context: ContextRef<'ctx>,
    names: &'ctx cir::Names,
    folder: &'ctx str,
    unit: Node,
    is_optimized: c_int,
}

/// What most of LLVM's constructors take.
#[derive(Clone, Copy)]
struct Declared {
    scope: LLVMMetadataRef,
    name: *const c_char,
    length: usize,
    file: LLVMMetadataRef,
    line: u32,
}

/// LLVM only reads the arrays that it is given.
fn array(nodes: &[Node]) -> (*mut LLVMMetadataRef, u32) {
    (nodes.as_ptr().cast_mut().cast(), nodes.len() as u32)
}

impl<'ctx> Writer<'ctx> {
    pub fn new(
        llvm: &Module<'ctx>,
        cir: &'ctx cir::Module,
        folder: &'ctx str,
        emission: Emission,
        optimization: Optimization,
    ) -> Self {
        // SAFETY: see the module's comment.
        let builder = unsafe { LLVMCreateDIBuilder(llvm.as_mut_ptr()) };
        let is_optimized = (optimization > Optimization::O0).into();
        let mut writer = Writer {
            builder,
            context: llvm.get_context(),
            names: &cir.names,
            folder,
            unit: Node::NONE,
            is_optimized,
        };
        let language = match cir.language {
            Language::C => LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC11,
            Language::Cxx => LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC_plus_plus_14,
        };
        let (file, producer) = (writer.file(&cir.name), PRODUCER.as_ptr().cast());
        // SAFETY: see the module's comment.
        writer.unit = Node(unsafe {
            create_compile_unit(
                builder,
                language,
                file,
                producer,
                PRODUCER.len(),
                is_optimized,
                NO_TEXT,
                0,
                0,
                NO_TEXT,
                0,
                emission,
                0,
                0,
                0,
                NO_TEXT,
                0,
                NO_TEXT,
                0,
            )
        });
        writer
    }

    fn file(&self, name: &str) -> LLVMMetadataRef {
        let folder = self.folder;
        // SAFETY: see the module's comment.
        unsafe {
            LLVMDIBuilderCreateFile(
                self.builder,
                name.as_ptr().cast(),
                name.len(),
                folder.as_ptr().cast(),
                folder.len(),
            )
        }
    }

    fn declared(&self, entry: &DebugEntry, scope: Node) -> Declared {
        let (name, Location { file, line, .. }) = (&self.names[entry.name], entry.location);
        Declared {
            scope: if scope == Node::NONE { self.unit.0 } else { scope.0 },
            name: name.as_ptr().cast(),
            length: name.len(),
            file: if file == cir::Name::EMPTY { NO_NODE } else { self.file(&self.names[file]) },
            line,
        }
    }

    /// A struct or a union gets a placeholder.
    pub fn describe(&self, entry: &DebugEntry, scope: Node, ty: Node, parts: &[Node]) -> Node {
        let declared = self.declared(entry, scope);
        Node(match entry.tag {
            DebugTag::Namespace | DebugTag::Function | DebugTag::Block => self.scope(entry, declared, ty),
            DebugTag::Global | DebugTag::Variable | DebugTag::Parameter => {
                self.variable(entry, declared, ty.0)
            }
            DebugTag::Enumerator | DebugTag::Member | DebugTag::BitField | DebugTag::Base => {
                self.part(entry, declared, ty.0)
            }
            DebugTag::Enumeration | DebugTag::Struct | DebugTag::Union | DebugTag::Opaque => {
                self.tagged_type(entry, declared, ty.0, parts)
            }
            DebugTag::Signature => self.signature(&[&[ty], parts].concat()),
            _ => self.simple_type(entry, declared, ty.0),
        })
    }

    fn scope(&self, entry: &DebugEntry, declared: Declared, result: Node) -> LLVMMetadataRef {
        let (builder, Declared { scope, name, length, file, line }) = (self.builder, declared);
        // SAFETY: see the module's comment.
        unsafe {
            match entry.tag {
                DebugTag::Namespace => {
                    LLVMDIBuilderCreateNameSpace(builder, scope, name, length, (entry.number == 1).into())
                }
                DebugTag::Block => {
                    LLVMDIBuilderCreateLexicalBlock(builder, scope, file, line, entry.location.column)
                }
                _ => {
                    let (ty, flags) = (self.signature(&[result]), LLVMDIFlagPrototyped);
                    LLVMDIBuilderCreateFunction(
                        builder,
                        scope,
                        name,
                        length,
                        NO_TEXT,
                        0,
                        file,
                        line,
                        ty,
                        0,
                        1,
                        line,
                        flags,
                        self.is_optimized,
                    )
                }
            }
        }
    }

    fn variable(&self, entry: &DebugEntry, declared: Declared, ty: LLVMMetadataRef) -> LLVMMetadataRef {
        let (builder, Declared { scope, name, length, file, line }) = (self.builder, declared);
        let (position, itself) = (entry.number as u32, self.expression(&[]));
        // SAFETY: see the module's comment.
        unsafe {
            match entry.tag {
                DebugTag::Global => LLVMDIBuilderCreateGlobalVariableExpression(
                    builder, scope, name, length, NO_TEXT, 0, file, line, ty, 0, itself, NO_NODE, 0,
                ),
                DebugTag::Parameter => LLVMDIBuilderCreateParameterVariable(
                    builder, scope, name, length, position, file, line, ty, 0, 0,
                ),
                _ => LLVMDIBuilderCreateAutoVariable(builder, scope, name, length, file, line, ty, 0, 0, 0),
            }
        }
    }

    fn part(&self, entry: &DebugEntry, declared: Declared, ty: LLVMMetadataRef) -> LLVMMetadataRef {
        let (builder, Declared { scope, name, length, file, line }) = (self.builder, declared);
        let (size, offset) = (entry.size, entry.number as u64);
        // SAFETY: see the module's comment.
        unsafe {
            match entry.tag {
                DebugTag::Enumerator => LLVMDIBuilderCreateEnumerator(builder, name, length, entry.number, 0),
                DebugTag::Base => {
                    LLVMDIBuilderCreateInheritance(builder, scope, ty, offset, 0, LLVMDIFlagPublic)
                }
                DebugTag::BitField => LLVMDIBuilderCreateBitFieldMemberType(
                    builder, scope, name, length, file, line, size, offset, 0, 0, ty,
                ),
                _ => LLVMDIBuilderCreateMemberType(
                    builder, scope, name, length, file, line, size, 0, offset, 0, ty,
                ),
            }
        }
    }

    fn tagged_type(
        &self,
        entry: &DebugEntry,
        declared: Declared,
        ty: LLVMMetadataRef,
        parts: &[Node],
    ) -> LLVMMetadataRef {
        let (builder, Declared { scope, name, length, file, line }) = (self.builder, declared);
        let (tag, size, (parts, count)) = (dwarf::TAG_STRUCT, entry.size, array(parts));
        // SAFETY: see the module's comment.
        unsafe {
            match entry.tag {
                DebugTag::Enumeration => LLVMDIBuilderCreateEnumerationType(
                    builder, scope, name, length, file, line, size, 0, parts, count, ty,
                ),
                DebugTag::Opaque => LLVMDIBuilderCreateForwardDecl(
                    builder, tag, name, length, scope, file, line, 0, 0, 0, NO_TEXT, 0,
                ),
                _ => LLVMDIBuilderCreateReplaceableCompositeType(
                    builder, tag, name, length, scope, file, line, 0, size, 0, 0, NO_TEXT, 0,
                ),
            }
        }
    }

    fn simple_type(&self, entry: &DebugEntry, declared: Declared, ty: LLVMMetadataRef) -> LLVMMetadataRef {
        let (builder, size, Declared { name, length, .. }) = (self.builder, entry.size, declared);
        // SAFETY: see the module's comment.
        unsafe {
            let number = |encoding| LLVMDIBuilderCreateBasicType(builder, name, length, size, encoding, 0);
            match entry.tag {
                DebugTag::Boolean => number(dwarf::BOOLEAN),
                DebugTag::Signed => number(dwarf::SIGNED),
                DebugTag::Unsigned => number(dwarf::UNSIGNED),
                DebugTag::SignedCharacter => number(dwarf::SIGNED_CHARACTER),
                DebugTag::UnsignedCharacter => number(dwarf::UNSIGNED_CHARACTER),
                DebugTag::Float => number(dwarf::FLOAT),
                DebugTag::Pointer => LLVMDIBuilderCreatePointerType(builder, ty, size, 0, 0, NO_TEXT, 0),
                DebugTag::Reference => LLVMDIBuilderCreateReferenceType(builder, dwarf::TAG_REFERENCE, ty),
                DebugTag::Const => LLVMDIBuilderCreateQualifiedType(builder, dwarf::TAG_CONST, ty),
                DebugTag::Volatile => LLVMDIBuilderCreateQualifiedType(builder, dwarf::TAG_VOLATILE, ty),
                DebugTag::Array => {
                    let mut range = LLVMDIBuilderGetOrCreateSubrange(builder, 0, entry.number.max(-1));
                    LLVMDIBuilderCreateArrayType(builder, size, 0, ty, &raw mut range, 1)
                }
                tag => unreachable!("'{tag}' is no type"),
            }
        }
    }

    /// Takes the result, then the parameters.
    fn signature(&self, types: &[Node]) -> LLVMMetadataRef {
        let (types, count) = array(types);
        // SAFETY: see the module's comment.
        unsafe { LLVMDIBuilderCreateSubroutineType(self.builder, NO_NODE, types, count, 0) }
    }

    fn expression(&self, steps: &[Step]) -> LLVMMetadataRef {
        let mut operations = Vec::new();
        for step in steps {
            match *step {
                Step::Load => operations.push(dwarf::OP_DEREFERENCE),
                Step::Add(bytes) => operations.extend([dwarf::OP_ADD_CONSTANT, bytes]),
            }
        }
        // SAFETY: see the module's comment.
        unsafe { LLVMDIBuilderCreateExpression(self.builder, operations.as_mut_ptr(), operations.len()) }
    }

    /// The part of a function or block that comes from another file.
    pub fn in_file(&self, scope: Node, file: &str) -> Node {
        // SAFETY: see the module's comment.
        Node(unsafe { LLVMDIBuilderCreateLexicalBlockFile(self.builder, scope.0, self.file(file), 0) })
    }

    pub fn location(&self, Location { line, column, .. }: Location, scope: Node, call: Node) -> Node {
        // SAFETY: see the module's comment.
        Node(unsafe { LLVMDIBuilderCreateDebugLocation(self.context.raw(), line, column, scope.0, call.0) })
    }

    pub fn declare(&self, variable: Node, slot: Value, steps: &[Step], location: Node, block: BasicBlock) {
        let (slot, path, block) = (slot.as_value_ref(), self.expression(steps), block.as_mut_ptr());
        // SAFETY: see the module's comment.
        unsafe {
            LLVMDIBuilderInsertDeclareRecordAtEnd(self.builder, slot, variable.0, path, location.0, block)
        };
    }

    pub fn attach_to_global(&self, global: GlobalValue, description: Node) {
        // SAFETY: see the module's comment.
        unsafe {
            LLVMGlobalSetMetadata(global.as_value_ref(), self.context.get_kind_id("dbg"), description.0)
        }
    }

    pub fn define_record(&self, entry: &DebugEntry, scope: Node, members: &[Node]) -> Node {
        let (builder, Declared { scope, name, length, file, line }) =
            (self.builder, self.declared(entry, scope));
        let (size, (members, count)) = (entry.size, array(members));
        // SAFETY: see the module's comment.
        Node(unsafe {
            match entry.tag {
                DebugTag::Union => LLVMDIBuilderCreateUnionType(
                    builder, scope, name, length, file, line, size, 0, 0, members, count, 0, NO_TEXT, 0,
                ),
                _ => LLVMDIBuilderCreateStructType(
                    builder, scope, name, length, file, line, size, 0, 0, NO_NODE, members, count, 0,
                    NO_NODE, NO_TEXT, 0,
                ),
            }
        })
    }

    /// Takes each record's placeholder and definition, with a record before those that lie in it.
    pub fn finish(self, records: Vec<(Node, Node)>) {
        // SAFETY: a replacement frees the nodes that it makes equal to others. No definition that is still to come is
        // among them: its members name its own placeholder, and its scope is replaced after it.
        unsafe {
            for (placeholder, definition) in records.into_iter().rev() {
                LLVMMetadataReplaceAllUsesWith(placeholder.0, definition.0);
            }
            LLVMDIBuilderFinalize(self.builder);
            LLVMDisposeDIBuilder(self.builder);
        }
    }
}

pub fn attach_to_function(function: FunctionValue, description: Node) {
    // SAFETY: see the module's comment.
    unsafe { LLVMSetSubprogram(function.as_value_ref(), description.0) }
}
