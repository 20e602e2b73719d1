//! The error for a name that look-up does not find, with the nearest spelling that it would, or the
//! feature that the name belongs to.

use super::{LookupKind, NestedName};
use crate::prelude::*;

/// A part of the vendors' toolkits that the bundled headers leave out.
struct Absent {
    error: diag::MissingFeature,
    /// How its names begin, after `cuda` or `hip`.
    runtime_names: &'static str,
    /// How its other names begin.
    other_names: &'static str,
}

const ABSENT: &[Absent] = &[
    Absent {
        error: diag::UnsupportedTextures,
        runtime_names: "Array Bind Channel CreateChannel CreateSurface CreateTexture DestroySurface DestroyTexture \
            AddressMode FilterMode FreeArray MallocArray Malloc3DArray MemcpyToArray Memcpy2DToArray ReadMode Resource \
            Surface Texture Unbind",
        other_names: "surf1D surf2D surf3D tex1D tex2D tex3D texCubemap texture",
    },
    Absent { error: diag::UnsupportedGraphics, runtime_names: "GL Graphics", other_names: "" },
    Absent {
        error: diag::UnsupportedGraphs,
        runtime_names: "Graph KernelNode StreamBeginCapture StreamCapture StreamEndCapture",
        other_names: "",
    },
    Absent {
        error: diag::UnsupportedCachePolicies,
        runtime_names: "AccessP CtxResetPersisting LimitPersisting StreamAttr StreamSetAttribute",
        other_names: "",
    },
    Absent { error: diag::UnsupportedCooperativeLaunch, runtime_names: "LaunchCooperative", other_names: "" },
    Absent {
        error: diag::UnsupportedDriverApi,
        runtime_names: "Ctx Module",
        other_names: "CUcontext CUdevice CUfunction CUmodule CUresult cuCtx cuDevice cuInit cuLaunch cuMem cuModule",
    },
];

impl<'a> Sema<'a> {
    /// The error for an undeclared name that belongs to a feature that we lack.
    fn absent_feature(&self, name: &str, at: TokenId) -> Option<Error> {
        let begins =
            |name: &str, starts: &str| starts.split_whitespace().any(|start| name.starts_with(start));
        let in_runtime = name.strip_prefix("cuda").or(name.strip_prefix("hip"));
        let absent = ABSENT.iter().find(|it| {
            in_runtime.map_or(begins(name, it.other_names), |name| begins(name, it.runtime_names))
        })?;
        self.program.unit.language.is_gpu().then(|| self.error(at, absent.error.clone()))
    }

    /// The same for an item that did not parse, as one that starts with such a type does not.
    pub fn absent_feature_in(&mut self, item: TokenRange, declared: &[Symbol]) -> Option<Error> {
        (item.start.0..item.end.0).map(TokenId).find_map(|at| {
            let word = self.unqualified_word(at).filter(|word| !declared.contains(word))?;
            let error = self.absent_feature(self.text(word), at)?;
            self.lookup(Key::Word(word), at, LookupKind::WholePacks)
                .is_ok_and(|found| found.is_empty())
                .then_some(error)
        })
    }

    /// The error for a name that look-up did not find.
    pub fn undeclared(&self, nested_name: Option<NestedName>, key: Key, at: TokenId) -> Error {
        self.not_found(nested_name, key, at, |name| {
            let scopes: Vec<_> = self.scopes.outwards(self.context.scope).collect();
            diag::UndeclaredIdentifier(key, name.and_then(|name| self.closest_name(name, &scopes))).into()
        })
    }

    /// The same, where only a type may stand.
    pub fn unknown_type(&self, nested_name: Option<NestedName>, key: Key, at: TokenId) -> Error {
        self.not_found(nested_name, key, at, |_| diag::UnknownTypeName(key).into())
    }

    /// `unqualified` makes the error for a name with no scope before it, given the spelling to correct, if any.
    fn not_found(
        &self,
        nested_name: Option<NestedName>,
        key: Key,
        at: TokenId,
        unqualified: impl FnOnce(Option<&str>) -> diag::Problem,
    ) -> Error {
        if self.context.errors.is_quiet() {
            return Error::Rejected;
        }
        let name = self.program.display_function_name(key.function_name());
        if let Some(error) = self.absent_feature(&name, at) {
            return error;
        }
        let may_be_standard = match nested_name {
            Some(NestedName::Scope(scope)) => matches!(self.scopes[scope].kind, ScopeKind::Namespace(_)),
            _ => !self.is_c(),
        };
        let advice = chevronc_syntax::standard_name_advice(&name).filter(|_| may_be_standard);
        // A library asks for names that may be missing, and drops the error.
        let misspelled = (advice.is_none() && !self.program.unit.is_system(at)).then_some(name.as_str());
        let problem = match nested_name {
            Some(NestedName::Scope(scope)) => {
                let searched = match self.scopes[scope].kind {
                    ScopeKind::Namespace(NamespaceId::GLOBAL) => diag::SearchedScope::Global,
                    ScopeKind::Enum => diag::SearchedScope::Enumeration,
                    _ => diag::SearchedScope::Named(self.scopes[scope].owner),
                };
                let closest = misspelled.and_then(|name| self.closest_name(name, &[scope]));
                diag::NoSuchMember(key, searched, closest).into()
            }
            _ => unqualified(misspelled),
        };
        match advice {
            Some(advice) => self.error(at, problem).with_help(Note::StandardName(advice)),
            None => self.error(at, problem),
        }
    }

    fn closest_name(&self, name: &str, scopes: &[ScopeId]) -> Option<diag::Correction> {
        let waiting = scopes.iter().flat_map(|&scope| self.lazy.keys(scope));
        let waiting = waiting.filter_map(|key| if let Key::Word(word) = key { Some(word) } else { None });
        let words = scopes.iter().flat_map(|&scope| self.scopes[scope].words()).chain(waiting);
        let is_near_in_length =
            |(text, _): &(&str, Symbol)| text.len().abs_diff(name.len()) * 4 <= name.len();
        let words = words.map(|word| (self.text(word), word)).filter(is_near_in_length);
        let scored = words.map(|(text, word)| (strsim::osa_distance(name, text), text, word));
        let different = scored.filter(|&(distance, ..)| distance > 0);
        let (distance, _, closest) = different.min_by_key(|&(distance, text, _)| (distance, text))?;
        (distance * 4 <= name.len()).then_some(diag::Correction::DidYouMean(closest))
    }
}
