//! Shows the diagnostics of one input, as the warning flags ask.

use std::collections::HashSet;

use chevronc_cir::{Location, Module};
use chevronc_diagnostics::{Colour, Diagnostic, Place, Renderer, Severity, SourceMap, WarningLevels};
use chevronc_passes::Remark;

use crate::failure::Failure;
use crate::{console, names};

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub warnings: WarningLevels,
    pub colour: Colour,
    /// Zero shows every error.
    pub error_limit: usize,
    /// `-fdiagnostics-show-name`
    pub shows_names: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            warnings: WarningLevels::default(),
            colour: console::colour(),
            error_limit: 20,
            shows_names: false,
        }
    }
}

pub struct Reporter {
    policy: Policy,
    /// Both sides read the same file, so most messages come twice.
    shown: HashSet<String>,
    error_count: usize,
}

impl Reporter {
    pub fn new(policy: Policy) -> Self {
        Self { policy, shown: HashSet::new(), error_count: 0 }
    }

    pub fn show(&mut self, sources: &SourceMap, diagnostics: Vec<Diagnostic>) {
        let renderer = Renderer::new(sources, self.policy.colour).showing_names(self.policy.shows_names);
        for mut diagnostic in diagnostics {
            // The front end has settled those that have a name, since pragmas have a say in them.
            if diagnostic.severity == Severity::Warning && diagnostic.warning.is_none() {
                let Some(severity) = self.policy.warnings.severity(None) else { continue };
                diagnostic.severity = severity;
            }
            if self.is_over_limit() {
                return;
            }
            let text = renderer.render(&diagnostic);
            if self.shown.insert(text.clone()) {
                self.error_count += usize::from(diagnostic.is_error());
                console::show(&if self.is_over_limit() { renderer.render(&limit_notice()) } else { text });
            }
        }
    }

    /// Fails if an error has been shown.
    pub fn verdict(&self) -> Result<(), Failure> {
        if self.error_count == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Shows an error at a place that is known by name.
    pub fn fail_at(&self, sources: &SourceMap, place: Place<'_>, error: &Diagnostic) -> Failure {
        console::show(&Renderer::new(sources, self.policy.colour).render_at(place, error));
        Failure::Reported
    }

    pub fn remark(&self, sources: &SourceMap, remark: &Remark) {
        let Remark { kernel, message, file, line, column } = remark;
        let remark =
            Diagnostic::new(Severity::Remark, None, format!("kernel '{}' {message}", names::short(kernel)));
        let place = Place { file, line: *line, column: *column };
        console::show(&Renderer::new(sources, self.policy.colour).render_at(place, &remark));
    }

    /// Shows an error that a pass, the verifier or a back end found in `module`.
    pub fn fail_in(
        &self,
        sources: &SourceMap,
        module: &Module,
        location: Location,
        error: Diagnostic,
    ) -> Failure {
        if !location.is_known() {
            return Failure::Error(error);
        }
        let place =
            Place { file: &module.names[location.file], line: location.line, column: location.column };
        self.fail_at(sources, place, &error)
    }

    fn is_over_limit(&self) -> bool {
        self.policy.error_limit != 0 && self.error_count > self.policy.error_limit
    }
}

fn limit_notice() -> Diagnostic {
    Diagnostic::fatal(None, "too many errors emitted, stopping now")
        .with_help("-ferror-limit=0 shows them all")
}
