//! Macros whose value is computed: `__LINE__`, `__has_include` and their kind.

use chevronc_diagnostics::{Diagnostic, Warning};

use super::features::{self, Support};
use super::include::Lookup;
use super::macros::{Change, Form, Macro};
use super::substitute::quoted;
use super::{Origin, Preprocessor};
use crate::diag;
use crate::lexer::{self, Kind, Lexeme};
use crate::token::Punctuator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BuiltinMacro {
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    Date,
    Time,
    Asks(Question),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Include(Lookup),
    GnuAttribute,
    StandardAttribute,
    Builtin,
    Feature(Support),
    Identifier,
    Warning,
    /// Whether the target has this architecture, vendor, system or environment.
    Target(&'static str),
    /// One about something that chevronc has none of.
    Unsupported,
}

const BUILTIN_MACROS: &[(&str, BuiltinMacro)] = &[
    ("__FILE__", BuiltinMacro::File),
    ("__FILE_NAME__", BuiltinMacro::FileName),
    ("__BASE_FILE__", BuiltinMacro::BaseFile),
    ("__LINE__", BuiltinMacro::Line),
    ("__COUNTER__", BuiltinMacro::Counter),
    ("__INCLUDE_LEVEL__", BuiltinMacro::IncludeLevel),
    ("__DATE__", BuiltinMacro::Date),
    ("__TIME__", BuiltinMacro::Time),
    ("__has_include", BuiltinMacro::Asks(Question::Include(Lookup::First))),
    ("__has_include_next", BuiltinMacro::Asks(Question::Include(Lookup::Next))),
    ("__has_attribute", BuiltinMacro::Asks(Question::GnuAttribute)),
    ("__has_cpp_attribute", BuiltinMacro::Asks(Question::StandardAttribute)),
    ("__has_c_attribute", BuiltinMacro::Asks(Question::StandardAttribute)),
    ("__has_builtin", BuiltinMacro::Asks(Question::Builtin)),
    ("__has_feature", BuiltinMacro::Asks(Question::Feature(Support::Standard))),
    ("__has_extension", BuiltinMacro::Asks(Question::Feature(Support::Accepted))),
    ("__is_identifier", BuiltinMacro::Asks(Question::Identifier)),
    ("__is_target_arch", BuiltinMacro::Asks(Question::Target("x86_64"))),
    ("__is_target_vendor", BuiltinMacro::Asks(Question::Target("unknown"))),
    ("__is_target_os", BuiltinMacro::Asks(Question::Target("linux"))),
    ("__is_target_environment", BuiltinMacro::Asks(Question::Target("gnu"))),
    ("__building_module", BuiltinMacro::Asks(Question::Unsupported)),
    ("__has_declspec_attribute", BuiltinMacro::Asks(Question::Unsupported)),
    ("__has_warning", BuiltinMacro::Asks(Question::Warning)),
];

impl Preprocessor<'_> {
    pub(super) fn define_builtin_macros(&mut self) {
        for &(name, builtin) in BUILTIN_MACROS {
            let id = self.macros.add(Macro {
                name: self.symbols.intern(name),
                location: self.file.lexer.location(),
                origin: Origin::Platform,
                form: Form::Builtin(builtin),
                body: 0..0,
                is_expanding: false,
            });
            self.change_macro(Change::Define(id));
        }
    }

    pub(super) fn builtin_value(&mut self, builtin: BuiltinMacro, name: Lexeme) -> Kind {
        let file = |this: &Self| this.sources.name(this.sources.position(name.location).file).to_owned();
        if matches!(
            builtin,
            BuiltinMacro::BaseFile | BuiltinMacro::IncludeLevel | BuiltinMacro::Date | BuiltinMacro::Time
        ) {
            self.spoil_run();
        }
        match builtin {
            BuiltinMacro::File => self.string(&file(self)),
            BuiltinMacro::FileName => self.string(file(self).rsplit('/').next().unwrap_or_default()),
            BuiltinMacro::BaseFile => self.string(&self.main_file_name()),
            BuiltinMacro::Line => self.number(self.sources.position(name.location).line),
            BuiltinMacro::IncludeLevel => self.number(self.include_depth() as u32),
            BuiltinMacro::Date => self.string(&date(self.options.time)),
            BuiltinMacro::Time => self.string(&time_of_day(self.options.time)),
            BuiltinMacro::Counter => {
                self.next_counter += 1;
                self.number(self.next_counter - 1)
            }
            BuiltinMacro::Asks(question) => {
                let answer = self.operand(name).and_then(|operand| self.answer(question, name, &operand));
                let answer = answer.map_err(|error| self.report(error)).unwrap_or(0);
                self.number(answer)
            }
        }
    }

    fn string(&mut self, content: &str) -> Kind {
        Kind::String(self.symbols.intern(&quoted(content)))
    }

    fn number(&mut self, value: u32) -> Kind {
        Kind::Number(self.symbols.intern(&value.to_string()))
    }

    /// The lexemes in the parentheses after `name`, unexpanded.
    fn operand(&mut self, name: Lexeme) -> Result<Vec<Lexeme>, Diagnostic> {
        let missing = |this: &Self, what| {
            diag::OperandWithoutParenthesis(what, this.spelling(name).into()).at(name.location)
        };
        self.take_if(Self::next_unexpanded, |next| next.is(Punctuator::LeftParenthesis))
            .ok_or_else(|| missing(self, '('))?;
        let mut operand = Vec::new();
        let mut depth = 0usize;
        loop {
            let lexeme = self.take_if(Self::next_unexpanded, |next| next.kind != Kind::Directive);
            let lexeme = lexeme.ok_or_else(|| missing(self, ')'))?;
            match lexeme.kind {
                Kind::Punctuator(Punctuator::RightParenthesis) if depth == 0 => return Ok(operand),
                Kind::Punctuator(Punctuator::RightParenthesis) => depth -= 1,
                Kind::Punctuator(Punctuator::LeftParenthesis) => depth += 1,
                _ => {}
            }
            operand.push(lexeme);
        }
    }

    fn answer(&mut self, question: Question, name: Lexeme, operand: &[Lexeme]) -> Result<u32, Diagnostic> {
        let text = lexer::spell(operand, &self.symbols);
        Ok(match question {
            Question::Include(lookup) => {
                let header = self.header_name_in(operand, name.location)?;
                self.find_header(&header, lookup).is_ok_and(|found| found.is_some()).into()
            }
            Question::GnuAttribute => features::has_gnu_attribute(&text).into(),
            Question::StandardAttribute => features::standard_attribute(&text),
            Question::Builtin => crate::builtins::is_builtin(&text, self.options.device.as_ref()).into(),
            Question::Feature(support) => {
                features::has_feature(&text, support, self.standard, self.options).into()
            }
            Question::Identifier => match *operand {
                [Lexeme { kind: Kind::Identifier(word), .. }] => {
                    self.reserved_words.get(word).is_none().into()
                }
                _ => 0,
            },
            Question::Warning => {
                text.trim_matches('"').strip_prefix("-W").is_some_and(Warning::is_known).into()
            }
            Question::Target(part) => (text == part).into(),
            Question::Unsupported => 0,
        })
    }
}

const SECONDS_PER_DAY: u64 = 24 * 60 * 60;

/// As `Feb  3 2026`, in UTC.
fn date(time: u64) -> String {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    const DAYS_IN_400_YEARS: u64 = 146_097;
    let days = time / SECONDS_PER_DAY;
    let (mut year, mut day) = (1970 + days / DAYS_IN_400_YEARS * 400, days % DAYS_IN_400_YEARS);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let lengths = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        for (month, length) in MONTHS.iter().zip(lengths) {
            if day < length {
                return format!("{month} {:2} {year}", day + 1);
            }
            day -= length;
        }
        year += 1;
    }
}

fn time_of_day(time: u64) -> String {
    let seconds = time % SECONDS_PER_DAY;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
