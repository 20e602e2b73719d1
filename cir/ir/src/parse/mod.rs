//! Reads printed or hand-written CIR.
//!
//! The parser checks syntax, names, and that each type written beside a value is that value's type. All else
//! is left to the verifier. An operation with no `loc(...)` is located where it stands in the text.

mod attributes;
mod constants;
mod control;
mod debug;
mod exceptions;
mod locations;
mod memory;
mod ops;
mod regions;
mod scanner;
mod symbols;
mod types;

use rustc_hash::FxHashMap;
pub(crate) use scanner::is_word_byte;

use crate::{FxIndexMap, Module, Name, SymbolId, Target, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct ParseError {
    pub line: u32,
    pub column: u32,
    pub message: String,
}

type Result<T> = std::result::Result<T, Box<ParseError>>;

/// What the text leaves unsaid is as in a C++ module for the host, at the `source` stage.
pub fn parse(file_name: &str, text: &str) -> std::result::Result<Module, ParseError> {
    let mut module = Module::new(file_name, Target::host());
    let mut parser = Parser {
        text,
        offset: 0,
        lines: locations::Lines::new(text),
        file: module.names.intern(file_name),
        module,
        type_aliases: FxHashMap::default(),
        attribute_aliases: locations::find_attribute_aliases(text),
        nesting: 0,
        undefined_symbols: FxIndexMap::default(),
        symbol_order: Vec::new(),
        function: regions::FunctionState::default(),
    };
    parser.file().map_err(|error| *error)?;
    Ok(parser.module)
}

struct Parser<'t> {
    text: &'t str,
    /// Always at the start of a token, or at the end.
    offset: usize,
    lines: locations::Lines,
    file: Name,
    module: Module,
    type_aliases: FxHashMap<&'t str, TypeId>,
    /// Where each `#alias`'s definition starts. It is read there at each use.
    attribute_aliases: FxHashMap<&'t str, usize>,
    /// How many types, constants and aliases are open.
    nesting: u32,
    /// Symbols that have been used and not yet defined, with the place of their first use.
    undefined_symbols: FxIndexMap<SymbolId, usize>,
    symbol_order: Vec<SymbolId>,
    function: regions::FunctionState<'t>,
}

impl Parser<'_> {
    fn file(&mut self) -> Result<()> {
        self.skip_trivia();
        while !self.is_at_end() {
            if self.is_at("!") {
                self.type_alias()?;
            } else if self.is_at("#") {
                self.skip_attribute_alias()?;
            } else if self.eat("module") {
                self.module()?;
            } else {
                self.symbol()?;
            }
        }
        if let Some((&symbol, &offset)) = self.undefined_symbols.first() {
            return self.fail_at(
                offset,
                format!("use of undeclared symbol '@{}'", self.module.symbols[symbol].name()),
            );
        }
        self.module.symbols.move_to_front(&self.symbol_order);
        Ok(())
    }

    fn module(&mut self) -> Result<()> {
        if self.eat("@") {
            self.module.name = self.word_or_string()?;
        }
        if self.eat("attributes") {
            self.module_attributes()?;
        }
        self.expect("{")?;
        while self.eat("cir.debug") {
            self.debug_entry()?;
        }
        while !self.eat("}") {
            self.symbol()?;
        }
        self.location(self.offset).map(drop)
    }

    /// Bounds recursion, so that no text can overflow the stack with types or loop through aliases.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        const LIMIT: u32 = 256;
        if self.nesting == LIMIT {
            return self.fail(format!("types, constants or aliases are nested more than {LIMIT} deep"));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }
}
