//! Errors in characters, directives and macros. There is no unit yet to spell things, so their fields hold text.

use chevronc_diagnostics::{Diagnostic, Location, NamedError, Severity, Spell, errors, phrases};

use crate::Punctuator;
use crate::literal::LiteralError;

errors! {
    pub(crate) enum PreprocessorError in () {
        UnterminatedComment = "unterminated /* comment";
        UnterminatedLiteral(quote: String) = "missing terminating {quote} character";
        MalformedRawString = "malformed or unterminated raw string literal",
            help "a raw string has the form R\"delimiter(text)delimiter\"";
        UnexpectedCharacter(stray: Stray) = "unexpected {stray}";
        PreprocessorLimit(excess: Excess) = "{excess}";

        // Directives.
        InvalidDirective(name: String) = "invalid preprocessing directive '#{name}'";
        UnsupportedDirective(name: String) = "#{name} is not supported";
        /// `#error` or `#pragma GCC error`.
        UserError(text: String) = "{text}";
        InvalidLineNumber = "#line requires a line number";
        InvalidLineFile = "#line requires a file name in quotes";
        ExpectedHeaderName = "expected \"FILENAME\" or <FILENAME>";
        HeaderNotFound(name: String, reason: Option<Absence>) = "'{name}' file not found{reason}";
        UnreadableHeader(name: String, cause: String) = "cannot open file '{name}': {cause}";
        IncludeInMacroArguments = "#include cannot appear in a macro's arguments";

        // Conditionals.
        UnterminatedConditional = "unterminated conditional directive";
        DirectiveWithoutIf(name: String) = "#{name} without #if";
        DirectiveAfterElse(name: String) = "#{name} after #else";
        ConditionLacksValue = "expected value in preprocessor expression";
        ConditionLacksToken(punctuator: Punctuator) = "expected '{punctuator}' in preprocessor expression";
        ConditionLacksOperator(token: String) = "'{token}' is not a binary operator in a preprocessor expression";
        ConditionDividesByZero = "division by zero in preprocessor expression";
        FloatInCondition = "floating point literal in preprocessor expression";
        InvalidLiteralInCondition(cause: LiteralError) = "{cause}";
        UndefinedMacroInCondition(name: String) = "function-like macro '{name}' is not defined";
        DefinedWithoutName = "'defined' requires a macro name";
        OperandWithoutParenthesis(parenthesis: char, operator: String) = "missing '{parenthesis}' after '{operator}'";

        // Macros.
        MissingMacroName = "macro name missing";
        InvalidMacroName = "macro name must be an identifier";
        MacroNamedDefined = "'defined' cannot be used as a macro name";
        InvalidMacroParameter = "expected a macro parameter name";
        DuplicateMacroParameter(name: String) = "duplicate macro parameter name '{name}'";
        UnclosedMacroParameters = "missing ')' in macro parameter list";
        StringizedNonParameter = "'#' is not followed by a macro parameter";
        PasteAtStart = "'##' cannot appear at start of macro expansion";
        PasteAtEnd = "'##' cannot appear at end of macro expansion";
        InvalidPaste(text: String) = "pasting formed '{text}', an invalid preprocessing token";
        UnopenedVaOpt = "missing '(' after __VA_OPT__";
        UnclosedVaOpt = "missing ')' after __VA_OPT__";
        NestedVaOpt = "__VA_OPT__ cannot be nested within itself";
        UnterminatedMacroCall = "unterminated function-like macro invocation";
        TooFewMacroArguments = "too few arguments provided to function-like macro invocation";
        TooManyMacroArguments = "too many arguments provided to function-like macro invocation",
            help "put parentheses around an argument that holds a comma";

        // Pragmas.
        PragmaOperatorWithoutString = "_Pragma takes a parenthesized string literal";
        PragmaWithoutString(name: String) = "'#pragma {name}' requires a parenthesized string";
        MalformedPragma(name: String) = "malformed '#pragma {name}'";
        MalformedPack = "malformed '#pragma pack'",
            help "write pack(N), pack(), pack(push, N) or pack(pop), where N is 1, 2, 4, 8 or 16";
        MalformedVisibility = "malformed '#pragma GCC visibility'",
            help "write push(default), push(hidden), push(protected) or pop";
        UnmatchedVisibilityPop = "'#pragma GCC visibility pop' has no matching push";
        UnsupportedPragma(name: String) = "'#pragma {name}' is not supported";
        UnsupportedWeakAlias = "an alias in '#pragma weak' is not supported";
    }
}

phrases! {
    pub(crate) enum Stray in () {
        Character(description: String) = "character {description}";
        Byte(hexadecimal: String) = "byte 0x{hexadecimal}, which is not UTF-8";
        Null = "null byte";
    }

    /// Why a header that is known by name is not there, as the end of a message.
    pub(crate) enum Absence in () {
        CxxHeaderInC = ": it belongs to C++, and this file is read as C";
        LibraryTooOld(version: String) = ": libstdc++ {version} does not have it";
        LibraryNotInstalled = ": the headers of libstdc++ are not installed";
        Toolkit = ": chevronc does not provide this part of CUDA or HIP";
        VendorLibrary(name: String) = ": it belongs to {name}, a library that chevronc does not provide";
        OtherLibrary(name: String) = ": it belongs to {name}, which is not part of chevronc";
    }

    pub(crate) enum Excess in () {
        ConditionDepth(most: usize) = "preprocessor expression is nested more than {most} deep";
        ArgumentDepth(most: usize) = "macro arguments are nested more than {most} deep";
        Expansion(most: usize, scope: String) = "macro expansion exceeds the limit of {most} tokens in {scope}";
        TokenLength(most: usize) = "macro expansion makes a token longer than {most} bytes";
        IncludeDepth(most: usize) = "#include nested more than {most} deep";
        Inclusions(most: usize) = "#include exceeds the limit of {most} headers in one file";
        SourceSize = "a file and its headers may hold at most 1 GiB";
        Errors(most: usize) = "preprocessing stops after {most} errors";
    }
}

impl PreprocessorError {
    pub fn at(self, location: Location) -> Diagnostic {
        self.to_diagnostic(Some(location), &())
    }

    /// An error after which preprocessing stops.
    pub fn fatal_at(self, location: impl Into<Option<Location>>) -> Diagnostic {
        Diagnostic { severity: Severity::Fatal, ..self.to_diagnostic(location.into(), &()) }
    }
}

/// The error or the warning that a directive of the program asks for.
pub(crate) fn user_message(severity: Severity, location: Location, text: String) -> Diagnostic {
    match severity {
        Severity::Error => PreprocessorError::UserError(text).at(location),
        _ => Diagnostic::new(severity, location, text),
    }
}

impl<C> Spell<C> for LiteralError {
    fn spell(&self, _: &C) -> String {
        self.to_string()
    }
}
