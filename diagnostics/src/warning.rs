//! The warnings, by the names that `-WNAME` gives them, and what flags and pragmas have made of each.

use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use crate::{Diagnostic, Location, Severity};

/// Where clang has the same warning, the name is clang's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Warning {
    /// Device code writes to a `__constant__` variable.
    ConstantWrite,
    DeleteIncomplete,
    /// Host code reads or writes a device variable.
    DeviceVariableOnHost,
    #[strum(to_string = "#warnings", serialize = "cpp")]
    Directive,
    ExtraTokens,
    Format,
    IgnoredAttributes,
    IgnoredPragmas,
    ImplicitInt,
    IncompatiblePointerTypes,
    IntConversion,
    JumpMissesInit,
    LiteralRange,
    MacroRedefined,
    #[strum(to_string = "narrowing", serialize = "c++11-narrowing")]
    Narrowing,
    Parentheses,
    #[strum(to_string = "#pragma-messages")]
    PragmaMessages,
    ReorderInitList,
    ReturnType,
    #[strum(to_string = "source-uses-openmp", serialize = "unknown-pragmas")]
    SourceUsesOpenmp,
    UnicodeWhitespace,
    Uninitialized,
    #[strum(to_string = "unknown-attributes", serialize = "attributes")]
    UnknownAttributes,
    UnusedButSetVariable,
    UnusedVariable,
    /// A launch of what is no kernel, or a call of a kernel's handle.
    WrongCallee,
}

impl Warning {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// The others need `-Wall`.
    pub fn is_on_by_default(self) -> bool {
        !matches!(self, Self::Uninitialized | Self::UnusedButSetVariable | Self::UnusedVariable)
    }

    /// Whether `-WNAME` covers any warning.
    pub fn is_known(name: &str) -> bool {
        Set::named(name) != Set::NONE
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Set(u64);

impl Set {
    const NONE: Self = Self(0);

    fn of(warnings: impl IntoIterator<Item = Warning>) -> Self {
        Self(warnings.into_iter().fold(0, |bits, warning| bits | 1 << warning as u32))
    }

    /// A warning, or a group of them.
    fn named(name: &str) -> Self {
        match name {
            "everything" => Self::of(Warning::all()),
            "all" | "most" => Self::of(Warning::all().filter(|warning| !warning.is_on_by_default())),
            "unused" => Self::of([Warning::UnusedVariable, Warning::UnusedButSetVariable]),
            _ => Self::of(name.parse().ok()),
        }
    }

    fn has(self, warning: Warning) -> bool {
        self.0 & 1 << warning as u32 != 0
    }

    fn set(&mut self, members: Self, are_in: bool) {
        self.0 = if are_in { self.0 | members.0 } else { self.0 & !members.0 };
    }
}

/// What becomes of each warning at one place in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WarningLevels {
    enabled: Set,
    /// As in gcc, `-Wall` leaves alone those that a flag has named, wherever it stands.
    named: Set,
    errors: Set,
    /// `-Werror` leaves these alone.
    never_errors: Set,
    are_errors: bool,
    are_hidden: bool,
}

impl Default for WarningLevels {
    fn default() -> Self {
        Self {
            enabled: Set::of(Warning::all().filter(|warning| warning.is_on_by_default())),
            named: Set::NONE,
            errors: Set::NONE,
            never_errors: Set::of([Warning::PragmaMessages]),
            are_errors: false,
            are_hidden: false,
        }
    }
}

impl WarningLevels {
    /// `-w`
    pub fn hide_all(&mut self) {
        self.are_hidden = true;
    }

    pub fn hides_all(&self) -> bool {
        self.are_hidden
    }

    /// Obeys what follows a `-W`. The names of other compilers' warnings change nothing.
    pub fn apply_flag(&mut self, flag: &str) {
        let (is_on, flag) = flag.strip_prefix("no-").map_or((true, flag), |rest| (false, rest));
        match flag.split_once('=') {
            None if flag == "error" => self.are_errors = is_on,
            Some(("error", name)) if is_on => self.set(name, Some(Severity::Error)),
            Some(("error", name)) => self.promote(Set::named(name), false),
            // gcc's levels, as in `-Wformat=2`.
            Some((name, level)) => self.enable(name, is_on && level != "0"),
            None => self.enable(flag, is_on),
        }
    }

    /// Obeys `#pragma GCC diagnostic`. No severity means `ignored`.
    pub fn set(&mut self, name: &str, severity: Option<Severity>) {
        self.enable(name, severity.is_some());
        self.promote(Set::named(name), severity == Some(Severity::Error));
    }

    /// No severity means that the warning is not shown. One without a name follows only `-w` and `-Werror`.
    pub fn severity(&self, warning: Option<Warning>) -> Option<Severity> {
        let is_in = |set: Set| warning.is_some_and(|warning| set.has(warning));
        if self.are_hidden || warning.is_some() && !is_in(self.enabled) {
            return None;
        }
        let is_error = is_in(self.errors) || self.are_errors && !is_in(self.never_errors);
        Some(if is_error { Severity::Error } else { Severity::Warning })
    }

    /// The warning as it is to be shown, if it is.
    pub fn diagnostic(
        &self,
        warning: Warning,
        location: Location,
        message: impl Into<String>,
    ) -> Option<Diagnostic> {
        let severity = self.severity(Some(warning))?;
        Some(Diagnostic { warning: Some(warning), ..Diagnostic::new(severity, location, message) })
    }

    fn enable(&mut self, name: &str, is_on: bool) {
        let mut members = Set::named(name);
        if is_on && matches!(name, "all" | "most") {
            members.set(self.named, false);
        } else {
            self.named.set(members, true);
        }
        self.enabled.set(members, is_on);
    }

    fn promote(&mut self, members: Set, are_errors: bool) {
        self.errors.set(members, are_errors);
        self.never_errors.set(members, !are_errors);
    }
}
