//! Writes places in the user's source into the module, as [`Site`]s, so that a built program can quote them.

use std::collections::HashMap;

use chevronc_abi::check::Site;
use chevronc_cir::{Align, ConstantId, ConstantValue, Location, Module, Name, SymbolId, TypeId, ValueId};
use rustc_hash::FxHashMap;

use crate::support::rewrite::Rewriter;
use crate::support::symbols::{private_constant, untyped_address};

/// The text of a file, by line number.
pub type Lines = HashMap<u32, String>;

pub struct Sites<'a> {
    lines_of: &'a dyn Fn(&str) -> Option<Lines>,
    files: FxHashMap<Name, Option<Lines>>,
    strings: FxHashMap<String, ConstantId>,
    sites: FxHashMap<(Location, Name), SymbolId>,
}

impl<'a> Sites<'a> {
    pub fn new(lines_of: &'a dyn Fn(&str) -> Option<Lines>) -> Self {
        Self {
            lines_of,
            files: FxHashMap::default(),
            strings: FxHashMap::default(),
            sites: FxHashMap::default(),
        }
    }

    pub fn is_users(&mut self, module: &Module, location: Location) -> bool {
        location.is_known() && self.lines(module, location.file).is_some()
    }

    fn lines(&mut self, module: &Module, file: Name) -> Option<&Lines> {
        self.files.entry(file).or_insert_with(|| (self.lines_of)(&module.names[file])).as_ref()
    }

    /// The site at which the rewriter is, or null in a system header.
    pub fn here(&mut self, rewriter: &mut Rewriter, subject: Name) -> ValueId {
        match self.is_users(rewriter.module, rewriter.location) {
            true => self.at(rewriter, rewriter.location, subject),
            false => rewriter.zero(TypeId::VOID_POINTER),
        }
    }

    pub fn at(&mut self, rewriter: &mut Rewriter, location: Location, subject: Name) -> ValueId {
        let location = location.without_scope();
        let site = self.sites.get(&(location, subject)).copied();
        let site = site.unwrap_or_else(|| self.define(rewriter.module, location, subject));
        untyped_address(rewriter, site)
    }

    fn define(&mut self, module: &mut Module, location: Location, subject: Name) -> SymbolId {
        let text = self.lines(module, location.file).and_then(|lines| lines.get(&location.line)).cloned();
        let strings = [
            module.names[location.file].to_owned(),
            text.unwrap_or_default(),
            module.names[subject].to_owned(),
        ];
        let mut fields = strings.map(|text| self.string(module, text)).to_vec();
        fields.extend(
            [location.line, location.column, 0, 0].map(|word| module.int_constant(TypeId::U32, word.into())),
        );
        let types: Vec<_> = fields.iter().map(|&field| module.constants[field].ty).collect();
        let ty = module.types.tuple(&types);
        assert_eq!(module.types.size_of(ty), size_of::<Site>() as u64, "the runtime's layout differs");
        let value = module.constants.intern(ty, ConstantValue::Record(fields.into()));
        let site = private_constant(module, &format!(".check.site.{}", self.sites.len()), value);
        module.symbols[site].global_mut().constant = false;
        module.symbols[site].align = Some(Align::new(align_of::<Site>() as u64));
        self.sites.insert((location, subject), site);
        site
    }

    fn string(&mut self, module: &mut Module, text: String) -> ConstantId {
        let number = self.strings.len();
        *self.strings.entry(text).or_insert_with_key(|text| {
            let value = module.string_constant(TypeId::U8, text.as_bytes());
            let symbol = private_constant(module, &format!(".check.text.{number}"), value);
            module.address_constant(TypeId::VOID_POINTER, symbol, 0)
        })
    }
}
