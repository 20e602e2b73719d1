//! An account of the host module's kernels, for `chevronc explain`: their symbols, and what each mention became.

use std::collections::BTreeSet;

use chevronc_cir::{DeviceVariableKind, Location, SymbolId};
use chevronc_sema::tree::{Definition, ExecutionSpace, FunctionId, MemorySpace, TokenId, Type, TypeKind};
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::generator::Generator;
use crate::global::is_local;
use crate::kernel_address::Choice;

use crate::{Meaning, Mention};

#[derive(Debug, Default)]
pub struct Account {
    /// Those that the unit defines or mentions, in source order.
    pub kernels: Vec<Kernel>,
    pub decisions: Vec<Decision>,
    /// The user's, if the host has symbols for them.
    pub variables: Vec<DeviceVariable>,
    /// The mentions that left no code, each with its kernel unless it is a launch through a pointer.
    pub idle_mentions: Vec<(Option<usize>, Location)>,
}

#[derive(Debug)]
pub struct Kernel {
    /// Qualified, and with its template arguments.
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub location: Location,
    pub device_name: String,
    /// Absent if nothing that the host emits needs it.
    pub stub: Option<SymbolId>,
    pub handle: Option<SymbolId>,
}

#[derive(Debug)]
pub struct Parameter {
    /// Only a definition's are known.
    pub name: Option<String>,
    /// As the source's language writes it.
    pub ty: String,
    pub shape: ParameterShape,
}

/// How a parameter can be written in C.
#[derive(Debug)]
pub enum ParameterShape {
    /// A number or a chain of pointers to one or to `void`, as C spells it.
    Plain(String),
    /// Any other pointer or reference.
    Pointer,
    Bytes {
        size: u64,
        align: u32,
    },
}

#[derive(Debug)]
pub struct DeviceVariable {
    pub kind: DeviceVariableKind,
    /// Its symbol on both sides. Registration gives a managed variable's name to its pointer.
    pub name: String,
    pub shadow: SymbolId,
    pub size: u64,
    pub location: Location,
}

/// What one mention of a kernel became.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub mention: Mention,
    pub meaning: Meaning,
    /// An index into [`Account::kernels`]. A launch through a pointer has none.
    pub kernel: Option<usize>,
    /// The function or variable whose definition holds the mention.
    pub within: Option<SymbolId>,
    /// Where the source has the mention.
    pub location: Location,
    /// The location of the operation or global that it became. A table has one for all its entries.
    pub code_location: Location,
}

impl Generator<'_> {
    pub fn account(&mut self) -> Account {
        if self.is_device() {
            return Account::default();
        }
        let kernels = self.kernels_in_order();
        let index = |kernel: Option<FunctionId>| kernels.get_index_of(&kernel?);
        let mut account =
            Account { kernels: kernels.iter().map(|&id| self.describe(id)).collect(), ..Account::default() };

        account.variables = self.device_variables();

        let choices = std::mem::take(&mut self.choices);
        let tokens = self.tokens_of(&choices);
        let mut explained = FxHashSet::default();
        for (&Choice { mention, meaning, kernel, within, at }, token) in choices.iter().zip(tokens) {
            let (location, code_location) = (self.location(token), self.location(at));
            let within = within.and_then(|definition| match definition {
                Definition::Function(function) => self.functions[function],
                Definition::Variable(variable) => self.variables[variable],
            });
            let kernel = index(kernel);
            explained.insert((kernel, location));
            account.decisions.push(Decision { mention, meaning, kernel, within, location, code_location });
        }
        for &(kernel, at) in &self.program.kernel_mentions {
            let mention = (index(kernel), self.location(at));
            if explained.insert(mention) {
                account.idle_mentions.push(mention);
            }
        }
        account
    }

    fn kernels_in_order(&self) -> IndexSet<FunctionId> {
        let program = self.program;
        let defined = program.definitions.iter().filter_map(|&definition| match definition {
            Definition::Function(id) => (program[id].space == ExecutionSpace::Kernel).then_some(id),
            Definition::Variable(_) => None,
        });
        let mentioned = program.kernel_mentions.iter().filter_map(|&(kernel, _)| kernel);
        let chosen = self.choices.iter().filter_map(|choice| choice.kernel);
        let mut kernels: IndexSet<_> = defined.chain(mentioned).chain(chosen).collect();
        kernels.sort_by_key(|&id| (program[id].at, id));
        kernels
    }

    fn describe(&mut self, id: FunctionId) -> Kernel {
        let program = self.program;
        let stub = self.functions[id];
        Kernel {
            name: program.display_function(id),
            parameters: self.parameters(id),
            location: self.location(program[id].at),
            device_name: self.kernel_name(id),
            stub,
            handle: stub.and_then(|stub| self.handles.get(&stub).copied()),
        }
    }

    fn parameters(&self, kernel: FunctionId) -> Vec<Parameter> {
        let program = self.program;
        let variables = program[kernel].body.map_or(&[][..], |body| body.parameters);
        let mut parameters = Vec::new();
        for (index, &ty) in program.signature(kernel).parameters.iter().enumerate() {
            let name = variables.get(index).and_then(|&variable| program[variable].name);
            let name = name.map(|name| program.text(name).to_owned());
            parameters.push(Parameter { name, ty: program.display_type(ty), shape: self.shape(ty) });
        }
        parameters
    }

    fn shape(&self, ty: Type) -> ParameterShape {
        match self.program.types.kind(ty) {
            _ if self.is_plain(ty) => ParameterShape::Plain(self.program.display_type(ty)),
            TypeKind::Enum(id) => self.shape(self.program[id].underlying),
            TypeKind::Pointer(_) | TypeKind::Reference(..) | TypeKind::NullPointer => ParameterShape::Pointer,
            _ => {
                let align = self.program.layout_of(ty).map_or(1, |layout| layout.alignment);
                ParameterShape::Bytes { size: self.size_of(ty), align }
            }
        }
    }

    fn is_plain(&self, ty: Type) -> bool {
        use chevronc_sema::tree::{FloatKind, IntegerKind::*};
        match self.program.types.kind(ty) {
            _ if ty.qualifiers().address_space().is_some() => false,
            TypeKind::Pointer(pointee) => self.is_plain(pointee),
            TypeKind::Integer(kind) => !matches!(kind, WideChar | Char8 | Char16 | Char32),
            TypeKind::Void | TypeKind::Bool | TypeKind::Float(FloatKind::Float | FloatKind::Double) => true,
            _ => false,
        }
    }

    fn device_variables(&mut self) -> Vec<DeviceVariable> {
        let program = self.program;
        let symbols: Vec<_> = self.variables.iter().filter_map(|(id, &symbol)| Some((id, symbol?))).collect();
        let mut variables = Vec::new();
        for (id, shadow) in symbols {
            let variable = &program[id];
            let kind = match variable.space {
                MemorySpace::Device => DeviceVariableKind::Device,
                MemorySpace::Constant => DeviceVariableKind::Constant,
                MemorySpace::Managed => DeviceVariableKind::Managed,
                MemorySpace::Host | MemorySpace::Shared => continue,
            };
            if variable.name.is_some() && !is_local(variable) && !program.unit.is_system(variable.at) {
                let (name, size) = (self.module.symbols[shadow].name().to_owned(), self.size_of(variable.ty));
                variables.push(DeviceVariable {
                    kind,
                    name,
                    shadow,
                    size,
                    location: self.location(variable.at),
                });
            }
        }
        variables
    }

    /// Where the source has each choice's mention.
    ///
    /// A constant does not remember where its parts were written, so its choices stand at its declaration. They are
    /// paired in order with the kernel's mentions in the rest of that declaration.
    fn tokens_of(&self, choices: &[Choice]) -> Vec<TokenId> {
        let mut open: BTreeSet<_> = self.program.kernel_mentions.iter().copied().collect();
        for choice in choices.iter().filter(|choice| choice.mention != Mention::Constant) {
            open.remove(&(choice.kernel, choice.at));
        }
        let mut ends = FxHashMap::default();
        let mut paired = FxHashMap::default();
        let token_of = |&Choice { mention, kernel, within, at, .. }: &Choice| {
            if mention != Mention::Constant {
                return at;
            }
            let end = *ends.entry(at).or_insert_with(|| self.end_of_declaration(at));
            let from = paired.entry((kernel, within, at)).or_insert(at);
            let Some(&(_, token)) = open.range((kernel, *from)..(kernel, end)).next() else { return at };
            *from = TokenId::new(token.index() + 1);
            token
        };
        choices.iter().map(token_of).collect()
    }

    fn end_of_declaration(&self, start: TokenId) -> TokenId {
        let unit = self.program.unit;
        let mut rest = (start.index()..unit.tokens.len()).map(TokenId::new);
        rest.find(|&token| unit.spelling(token) == ";").unwrap_or(start)
    }
}
