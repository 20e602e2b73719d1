//! An account of the host module's kernels, for `chevronc explain`: their symbols, and what each mention became.

use std::collections::BTreeSet;

use chevronc_cir::{Location, SymbolId};
use chevronc_sema::tree::{Definition, ExecutionSpace, FunctionId, TokenId};
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::generator::Generator;
use crate::kernel_address::Choice;

use crate::{Meaning, Mention};

#[derive(Debug, Default)]
pub struct Account {
    /// Those that the unit defines or mentions, in source order.
    pub kernels: Vec<Kernel>,
    pub decisions: Vec<Decision>,
    /// The mentions that left no code, each with its kernel unless it is a launch through a pointer.
    pub idle_mentions: Vec<(Option<usize>, Location)>,
}

#[derive(Debug)]
pub struct Kernel {
    /// Qualified, and with its template arguments.
    pub name: String,
    pub parameters: Vec<String>,
    pub location: Location,
    pub device_name: String,
    /// Absent if nothing that the host emits needs it.
    pub stub: Option<SymbolId>,
    pub handle: Option<SymbolId>,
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
            parameters: program.signature(id).parameters.iter().map(|&ty| program.display_type(ty)).collect(),
            location: self.location(program[id].at),
            device_name: self.kernel_name(id),
            stub,
            handle: stub.and_then(|stub| self.handles.get(&stub).copied()),
        }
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
