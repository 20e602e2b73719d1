//! Turns CIR's debug entries into LLVM's metadata, in the order of the table.

mod metadata;

use std::cell::RefCell;

use chevronc_cir::{
    self as cir, Architecture, DebugDetail, DebugEntry, DebugId, DebugTable, DebugTag, Location,
};
use cranelift_entity::{EntitySet, SecondaryMap};
use inkwell::basic_block::BasicBlock;
use inkwell::debug_info::debug_metadata_version;
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::{FunctionValue, GlobalValue};
pub use metadata::Node;
use metadata::{Emission, Writer};

use crate::builder::Value;
use crate::machine::Machine;

pub const DWARF_VERSION: u32 = 5;
/// The only one that ptxas reads.
const PTX_DWARF_VERSION: u32 = 2;

/// One step from a stack slot towards a variable.
#[derive(Clone, Copy)]
pub enum Step {
    Load,
    Add(u64),
}

/// How the code in a scope is located.
#[derive(Clone, Copy)]
struct Scope {
    /// The function whose symbol holds the code.
    function: DebugId,
    /// Absent for code that is located at `call`.
    block: Option<DebugId>,
    call: Node,
}

pub struct Debugging<'ctx> {
    cir: &'ctx cir::Module,
    table: &'ctx DebugTable,
    writer: Writer<'ctx>,
    nodes: SecondaryMap<DebugId, Node>,
    scopes: SecondaryMap<DebugId, Option<Scope>>,
    members: SecondaryMap<DebugId, Vec<Node>>,
    attached: RefCell<EntitySet<DebugId>>,
}

impl<'ctx> Debugging<'ctx> {
    /// LLVM's back end for SPIR-V writes neither functions nor lines.
    pub fn new(llvm: &Module<'ctx>, cir: &'ctx cir::Module, machine: &Machine) -> Option<Self> {
        let table = cir.debug.as_ref().filter(|_| machine.architecture != Architecture::Spirv)?;
        let (emission, version) = match table.detail {
            _ if machine.architecture == Architecture::Nvptx => (Emission::Directives, PTX_DWARF_VERSION),
            DebugDetail::Lines => (Emission::Lines, DWARF_VERSION),
            DebugDetail::Variables => (Emission::Everything, DWARF_VERSION),
        };
        state_versions(llvm, version);
        let mut debugging = Debugging {
            cir,
            table,
            writer: Writer::new(llvm, cir, &table.folder, emission, machine.optimization),
            nodes: SecondaryMap::new(),
            scopes: SecondaryMap::new(),
            members: SecondaryMap::new(),
            attached: RefCell::default(),
        };
        table.iter().for_each(|(id, entry)| debugging.add(id, entry));
        Some(debugging)
    }

    fn add(&mut self, id: DebugId, entry: &DebugEntry) {
        let parent = entry.location.scope;
        if entry.tag == DebugTag::Inlined {
            let block = Some(entry.ty).filter(|&block| block != DebugId::NONE);
            let call = self.any_location(entry.location);
            self.scopes[id] = call.map(|(function, call)| Scope { function, block, call });
            return;
        }
        let parts: Vec<_> = entry.parts.iter().map(|&part| self.nodes[part]).collect();
        self.nodes[id] = self.writer.describe(entry, self.nodes[parent], self.nodes[entry.ty], &parts);
        match entry.tag {
            DebugTag::Function => {
                self.scopes[id] = Some(Scope { function: id, block: Some(id), call: Node::NONE })
            }
            DebugTag::Block => {
                self.scopes[id] = self.scopes[parent].map(|outer| Scope { block: Some(id), ..outer })
            }
            DebugTag::Member | DebugTag::BitField | DebugTag::Base => {
                self.members[parent].push(self.nodes[id])
            }
            _ => {}
        }
    }

    /// LLVM's location for code of `function`, if a debugger is to stop there.
    pub fn location(&self, function: DebugId, location: Location) -> Option<Node> {
        self.any_location(location).filter(|&(holder, _)| holder == function).map(|(_, node)| node)
    }

    fn any_location(&self, location: Location) -> Option<(DebugId, Node)> {
        let Scope { function, block, call } = self.scopes[location.scope]?;
        let Some(block) = block else { return Some((function, call)) };
        let mut scope = self.nodes[block];
        if location.file != self.table[block].location.file {
            scope = self.writer.in_file(scope, &self.cir.names[location.file]);
        }
        Some((function, self.writer.location(location, scope, call)))
    }

    /// Returns the function's entry, if it has one. LLVM lets only the first function that names an entry have it.
    pub fn attach_to_function(&self, function: FunctionValue, scope: DebugId) -> Option<DebugId> {
        (self.table[scope].tag == DebugTag::Function && self.attached.borrow_mut().insert(scope)).then(|| {
            metadata::attach_to_function(function, self.nodes[scope]);
            scope
        })
    }

    pub fn attach_to_global(&self, global: GlobalValue, scope: DebugId) {
        if self.table[scope].tag == DebugTag::Global {
            self.writer.attach_to_global(global, self.nodes[scope]);
        }
    }

    /// Says that `steps` lead from the address of `slot` to `variable`.
    pub fn declare(&self, variable: DebugId, slot: Value, steps: &[Step], location: Node, block: BasicBlock) {
        self.writer.declare(self.nodes[variable], slot, steps, location, block);
    }

    /// One variable may be described many times, but once in each inlined call is enough.
    pub fn instance(&self, variable: DebugId, location: Location) -> (DebugId, Node) {
        (variable, self.scopes[location.scope].map_or(Node::NONE, |scope| scope.call))
    }

    /// Until now each record has been a placeholder.
    pub fn finish(self) {
        let is_record = |entry: &DebugEntry| matches!(entry.tag, DebugTag::Struct | DebugTag::Union);
        let define = |(id, entry): (DebugId, &DebugEntry)| {
            let definition =
                self.writer.define_record(entry, self.nodes[entry.location.scope], &self.members[id]);
            (self.nodes[id], definition)
        };
        let records = self.table.iter().filter(|(_, entry)| is_record(entry)).map(define).collect();
        self.writer.finish(records);
    }
}

pub fn state_versions(llvm: &Module, dwarf_version: u32) {
    for (flag, version) in
        [("Debug Info Version", debug_metadata_version()), ("Dwarf Version", dwarf_version)]
    {
        let version = llvm.get_context().i32_type().const_int(version.into(), false);
        llvm.add_basic_value_flag(flag, FlagBehavior::Warning, version);
    }
}
