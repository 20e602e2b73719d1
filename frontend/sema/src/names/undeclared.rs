//! The error for a name that look-up does not find, with the nearest spelling that it would, or the
//! feature that the name belongs to.

use super::{Container, Interest};
use crate::prelude::*;

/// A part of the vendors' toolkits that the bundled headers leave out.
struct Absent {
    feature: &'static str,
    instead: &'static str,
    /// How its names begin, after `cuda` or `hip`.
    runtime_names: &'static str,
    /// How its other names begin.
    other_names: &'static str,
}

const ABSENT: &[Absent] = &[
    Absent {
        feature: "textures and surfaces",
        instead: "read the data through a pointer to global memory",
        runtime_names: "Array Bind Channel CreateChannel CreateSurface CreateTexture DestroySurface DestroyTexture \
            AddressMode FilterMode FreeArray MallocArray Malloc3DArray MemcpyToArray Memcpy2DToArray ReadMode Resource \
            Surface Texture Unbind",
        other_names: "surf1D surf2D surf3D tex1D tex2D tex3D texCubemap texture",
    },
    Absent {
        feature: "graphics interfaces",
        instead: "copy the results to the host, and draw them there",
        runtime_names: "GL Graphics",
        other_names: "",
    },
    Absent {
        feature: "graphs",
        instead: "launch the kernels on a stream",
        runtime_names: "Graph KernelNode StreamBeginCapture StreamCapture StreamEndCapture",
        other_names: "",
    },
    Absent {
        feature: "cache access policies",
        instead: "remove them: they change only the speed",
        runtime_names: "AccessP CtxResetPersisting LimitPersisting StreamAttr StreamSetAttribute",
        other_names: "",
    },
    Absent {
        feature: "cooperative launches",
        instead: "split the kernel in two where the grid synchronises",
        runtime_names: "LaunchCooperative",
        other_names: "",
    },
    Absent {
        feature: "the driver API and loaded modules",
        instead: "use the runtime API, and compile the kernels with the program",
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
        self.program.unit.language.is_gpu().then(|| self.unsupported(at, absent.feature, absent.instead))
    }

    /// The same for an item that did not parse, as one that starts with such a type does not.
    pub fn absent_feature_in(&mut self, item: TokenRange, declared: &[Symbol]) -> Option<Error> {
        (item.start.0..item.end.0).map(TokenId).find_map(|at| {
            let word = self.unqualified_word(at).filter(|word| !declared.contains(word))?;
            let error = self.absent_feature(self.text(word), at)?;
            self.lookup(Key::Word(word), at, Interest::WholePacks)
                .is_ok_and(|found| found.is_empty())
                .then_some(error)
        })
    }
    /// The error for a name that look-up did not find. `what` is "identifier" or "type name".
    pub fn undeclared(&self, container: Option<Container>, key: Key, at: TokenId, what: &str) -> Error {
        if self.context.errors.is_quiet() {
            return Error::Rejected;
        }
        let name = self.key_text(key);
        if let Some(error) = self.absent_feature(&name, at) {
            return error;
        }
        let (message, searched): (_, Vec<ScopeId>) = match container {
            Some(Container::Scope(scope)) => {
                let owner = match self.scopes[scope].kind {
                    ScopeKind::Namespace(NamespaceId::GLOBAL) => "the global namespace".to_owned(),
                    ScopeKind::Enum => "the enumeration".to_owned(),
                    _ => format!("'{}'", self.program.display_owner(self.scopes[scope].owner)),
                };
                (format!("no member named '{name}' in {owner}"), vec![scope])
            }
            _ if what == "identifier" => (
                format!("use of undeclared identifier '{name}'"),
                self.scopes.outwards(self.context.scope).collect(),
            ),
            _ => (format!("unknown {what} '{name}'"), Vec::new()),
        };
        let may_be_standard = match container {
            Some(Container::Scope(scope)) => matches!(self.scopes[scope].kind, ScopeKind::Namespace(_)),
            _ => !self.is_c(),
        };
        if may_be_standard && let Some(advice) = chevronc_syntax::standard_name_advice(&name) {
            return self.error(at, message).with_help(advice);
        }
        // A library asks for names that may be missing, and drops the error.
        let closest = (!self.program.unit.is_system(at)).then(|| self.closest_name(&name, &searched));
        match closest.flatten() {
            Some(closest) => self.error(at, format!("{message}; did you mean '{closest}'?")),
            None => self.error(at, message),
        }
    }

    fn closest_name(&self, name: &str, scopes: &[ScopeId]) -> Option<&'a str> {
        let waiting = scopes.iter().flat_map(|&scope| self.lazy.keys(scope));
        let waiting = waiting.filter_map(|key| if let Key::Word(word) = key { Some(word) } else { None });
        let words = scopes.iter().flat_map(|&scope| self.scopes[scope].words()).chain(waiting);
        let is_near_in_length = |word: &&str| word.len().abs_diff(name.len()) * 4 <= name.len();
        let words = words.map(|word| self.text(word)).filter(is_near_in_length);
        let scored = words.map(|word| (strsim::osa_distance(name, word), word));
        let (distance, closest) = scored.filter(|&(distance, _)| distance > 0).min()?;
        (distance * 4 <= name.len()).then_some(closest)
    }
}
