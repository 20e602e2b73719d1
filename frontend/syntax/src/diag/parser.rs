//! Errors of syntax, in the words that clang's users know.

use chevronc_diagnostics::{Spell, errors, phrases};

use crate::{Keyword, Punctuator, Symbol, TokenId, Unit};

errors! {
    pub(crate) enum ParserError in Unit {
        ExpectedSyntax(wanted: Wanted) = "expected {wanted}";
        ExpectedSemicolon(place: SemicolonPlace) = "expected ';' {place}";
        UnexpectedToken(token: TokenId) = "unexpected '{token}'";
        UnclosedBracket(closer: Punctuator) = "expected '{closer}'";
        ExtraneousBracket(closer: TokenId) = "extraneous closing '{closer}'";
        ElseWithoutIf = "'else' without a previous 'if'";
        NestingLimit(limit: Nesting) = "{limit}";

        // Names that are not what the syntax around them needs.
        UndeclaredQualifier(name: Symbol) = "use of undeclared identifier '{name}'";
        UndeclaredTypeName(name: Symbol) = "unknown type name '{name}'";
        NoSuchMemberType(name: Symbol, scope: Option<Within>) = "no type named '{name}'{scope}";
        NoSuchTemplate(name: TokenId, scope: Option<Within>) = "no template named '{name}'{scope}";
        ArgumentsAfterNonTemplate(name: TokenId) = "'{name}' is not a template";
        MissingTypename(name: Symbol) = "missing 'typename' prior to dependent type name '{name}'";
        MissingTemplateKeyword(name: TokenId) = "use 'template' keyword to treat '{name}' as a dependent template name";

        // Declarations.
        UntypedDeclaration = "a type specifier is required for all declarations";
        ConflictingSpecifier(earlier: Keyword) = "cannot combine with previous '{earlier}' declaration specifier";
        InvalidTypeSpecifiers(words: String) = "'{words}' is invalid";
        QualifiedReference(qualifier: TokenId) = "'{qualifier}' qualifier may not be applied to a reference";
        MisplacedTrailingReturn = "a trailing return type must follow a parameter list";
        NamedTypeId = "type-id cannot have a name";
        StorageClassInTypeId = "type name does not allow storage class to be specified";
        MisplacedAttribute = "an attribute cannot appear here", help "move it to just before the declaration's type";
        LocalFunctionDefinition = "function definition is not allowed here";
        InvalidCondition = "a condition may declare only one variable, with an initializer";
        UnknownLinkage = "unknown linkage language";
        UnlistedParameter(name: TokenId) = "parameter named '{name}' is missing";
        UndeclaredParameter(name: TokenId) = "parameter '{name}' was not declared", help "give it a type";

        // What belongs to another language or standard, or is missing from chevronc.
        KeywordNeedsCxx20(word: TokenId) = "'{word}' needs C++20", help "pass -std=c++20";
        ThreeWayNeedsCxx20 = "'<=>' needs C++20", help "pass -std=c++20";
        AtomicInCxx = "'_Atomic' is not supported in C++ as a qualifier", help "use std::atomic, or _Atomic(T)";
        LinkageInC = "a linkage specification is C++, and this is a C file",
            help "put it between '#ifdef __cplusplus' and '#endif'";
        UnsupportedKeyword(word: TokenId) = "'{word}' is not supported";
        UnsupportedCoroutines = "coroutines are not supported";
        UnsupportedAsmGoto = "'asm goto' is not supported", help "give the assembly an output, and branch on that";
    }
}

phrases! {
    #[derive(Copy)]
    pub(crate) enum Wanted in Unit {
        Token(punctuator: Punctuator) = "'{punctuator}'";
        LaunchEnd = "'>>>'";
        TwoParentheses = "'(('";
        Expression = "expression";
        Statement = "statement";
        Declaration = "a declaration";
        Type = "a type";
        Identifier = "identifier";
        UnqualifiedId = "unqualified-id";
        ClassName = "class name";
        NamespaceName = "identifier or '{{'";
        DestructorName = "a class name after '~' to name a destructor";
        LiteralSuffix = "'\"\"' and a suffix after 'operator'";
        Parameter = "the declaration of a parameter";
        LambdaBody = "body of lambda expression";
        Construction = "'(' for function-style cast or type construction";
        CastType(cast: TokenId) = "'<' after '{cast}'";
        While = "'while' in do/while loop";
        Catch = "'catch'";
        String = "string literal";
        AsmString = "string literal in 'asm'";
        AsmStart = "'(' after 'asm'";
        AsmOperand = "'(' after the constraint";
    }

    pub(crate) enum SemicolonPlace in Unit {
        For = "in 'for' statement specifier";
        Do = "after do/while statement";
        Jump(keyword: Keyword) = "after {keyword} statement";
        Tag(key: Keyword) = "after {key}";
        Expression = "after expression";
        TopLevel = "after top level declarator";
        Declaration = "at end of declaration";
        Requirement = "at end of requirement";
    }

    pub(crate) enum Nesting in Unit {
        Brackets(most: usize) = "bracket nesting level exceeded maximum of {most}";
        Statements(most: usize) = "statement nesting level exceeded maximum of {most}";
        Templates(most: u32) = "template nesting level exceeded maximum of {most}";
        Qualifiers(most: usize) = "this name exceeds the limit of {most} qualifiers";
    }

    /// Where a name was looked for, as the end of a message.
    pub(crate) enum Within in Unit {
        Scope(name: TokenId) = " in '{name}'";
    }
}

impl Spell<Unit> for TokenId {
    fn spell(&self, unit: &Unit) -> String {
        unit.spelling(*self).to_owned()
    }
}

impl Spell<Unit> for Symbol {
    fn spell(&self, unit: &Unit) -> String {
        unit.symbols.text(*self).to_owned()
    }
}

impl<C> Spell<C> for Keyword {
    fn spell(&self, _: &C) -> String {
        self.spelling().to_owned()
    }
}

impl<C> Spell<C> for Punctuator {
    fn spell(&self, _: &C) -> String {
        self.spelling().to_owned()
    }
}
