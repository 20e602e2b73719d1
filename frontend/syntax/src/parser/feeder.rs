//! Turns tokens into the grammar's terminals, settling each ambiguity before the automaton meets it.

use smallvec::SmallVec;

use super::error::Parsed;
use super::item::{Context, Item};
use super::name::{Reading, Role, Usage};
use super::terminal::{Entry, Group, Site, Terminal, Verdict};
use super::tokens::Tokens;
use crate::Punctuator::*;
use crate::ast::{
    Access, CastStyle, ComplexPart, Expression, ExpressionKind, LanguageLinkage, RecordKey, Requires, Step,
    TokenRange,
};
use crate::{Keyword, Punctuator, TokenId, TokenKind, diag};

/// A terminal, and the token after it.
type Fed<'a> = (Terminal<'a>, TokenId);

/// Something that has been opened and not yet closed. The innermost decides what `>` and `...` are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opened {
    Bracket,
    Brace,
    /// Parentheses around an expression.
    Grouping,
    TemplateParameters,
    TemplateArguments,
    Launch,
}

pub struct Feeder<'f, 'a, 'p> {
    item: &'f Item<'a, 'p>,
    tokens: &'p Tokens<'a>,
    entry: Option<Entry>,
    at: TokenId,
    limit: TokenId,
    /// The last terminal that took up tokens, or else the entry.
    previous: Terminal<'a>,
    opened: SmallVec<[Opened; 16]>,
    /// Whether the next name is that of a function with no result type, and so may start with `~`.
    awaits_special_member: bool,
    /// Whether a parameter list has been seen, after which `override` and `final` may stand.
    has_parameters: bool,
    /// Whether the item is a declaration that has not come to an initialiser.
    is_in_declarator: bool,
    /// The declarations before the body of a K&R definition, which are read along with its parameters.
    old_style_declarations: Option<TokenRange>,
}

impl<'a> Iterator for Feeder<'_, 'a, '_> {
    type Item = Parsed<(TokenId, Terminal<'a>, TokenId)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}

impl<'f, 'a, 'p> Feeder<'f, 'a, 'p> {
    pub fn new(item: &'f Item<'a, 'p>, entry: Entry, range: TokenRange) -> Self {
        Self {
            item,
            tokens: item.tokens,
            entry: Some(entry),
            at: range.start,
            limit: range.end,
            previous: Terminal::Entry(entry),
            opened: SmallVec::new(),
            awaits_special_member: false,
            has_parameters: false,
            is_in_declarator: entry == Entry::Declaration,
            old_style_declarations: None,
        }
    }

    pub fn position(&self) -> TokenId {
        self.at
    }

    #[inline]
    fn advance(&mut self) -> Parsed<Option<(TokenId, Terminal<'a>, TokenId)>> {
        if let Some(entry) = self.entry.take() {
            match entry {
                Entry::Declaration => self.item.mark(Site::Declaration),
                Entry::Statement => self.item.mark(Site::Statement),
                _ => {}
            }
            return Ok(Some((self.at, Terminal::Entry(entry), self.at)));
        }
        let settled = match self.item.site.take() {
            Some(Site::End) => return Ok(None),
            Some(site) => self.settle(site)?,
            None => None,
        };
        let (terminal, end) = match settled {
            Some(fed) => fed,
            None => {
                self.skip_what_the_grammar_ignores()?;
                if self.at >= self.limit {
                    return Ok(None);
                }
                self.terminal()?
            }
        };
        let start = std::mem::replace(&mut self.at, end);
        if end > start {
            self.previous = terminal;
        }
        Ok(Some((start, terminal, end)))
    }

    #[inline]
    fn skip_what_the_grammar_ignores(&mut self) -> Parsed<()> {
        while self.at < self.limit {
            if let Some(read) = self.old_style_declarations.take_if(|read| read.start == self.at) {
                self.at = read.end;
            } else if self.tokens.attribute_end(self.at).is_some() {
                self.at = self.item.read_attributes(self.at)?;
            } else if self.item.class_final.get() == Some(self.at) {
                self.at = self.at.next();
            } else if self.tokens.is_virtual_specifier(self.at) && self.takes_virtual_specifier() {
                self.item.set_aside_virtual_specifier(self.at);
                self.at = self.at.next();
            } else {
                break;
            }
        }
        Ok(())
    }

    fn takes_virtual_specifier(&self) -> bool {
        let is_in_member = matches!(self.item.context, Context::Class(_)) && self.opened.is_empty();
        let is_name = matches!(self.previous, Terminal::Binary(Group::Comma | Group::Assign, _));
        is_in_member && self.has_parameters && !is_name
    }

    /// Gives the terminal that the grammar needs at `site`, if plain tokens will not do.
    fn settle(&mut self, site: Site) -> Parsed<Option<Fed<'a>>> {
        let (item, tokens, at) = (self.item, self.tokens, self.at);
        let verdict = |holds: bool, verdict| Ok(holds.then_some((Terminal::Verdict(verdict), at)));
        let range = |end| Ok(Some((Terminal::Range(TokenRange { start: at, end }), end)));
        let rest = TokenRange { start: at, end: self.limit };
        match site {
            Site::Declaration => {
                self.awaits_special_member = item.has_no_type(at)?;
                verdict(self.awaits_special_member, Verdict::NoType)
            }
            Site::Statement if tokens.is_label(at) => verdict(true, Verdict::Label),
            Site::Statement if tokens.has_substatements(at) => {
                self.limit = item.statement_end(rest)?;
                Ok(None)
            }
            Site::Statement | Site::Clause => {
                let is_declaration = item.is_declaration(at)?;
                if is_declaration && item.allows_implicit_int() {
                    item.mark(Site::Declaration);
                }
                verdict(is_declaration, Verdict::Declaration)
            }
            Site::Condition => verdict(item.is_declaring_condition(at)?, Verdict::Declaration),
            Site::Operand => {
                let is_type = item.is_type_operand(at)?;
                if let (false, Some(innermost)) = (is_type, self.opened.last_mut()) {
                    *innermost = Opened::Grouping;
                }
                verdict(is_type, Verdict::Type)
            }
            Site::Argument => verdict(item.is_type_argument(at)?, Verdict::Type),
            Site::Member => {
                let reading = item.read_name(at, Usage::Member)?;
                Ok(Some((Terminal::ValueName(reading.name), reading.end)))
            }
            Site::NewType => self.new_type(),
            Site::Initializer => Ok(self.deferred_initializer()),
            Site::Lambda if tokens.is(tokens.skip_attributes(at), Less) => {
                self.at = item.read_attributes(at)?;
                Ok(Some(self.open(Opened::TemplateParameters, Terminal::TemplateHead, self.at.next())))
            }
            Site::Lambda => Ok(None),
            Site::ParametersOrInitializer if item.is_old_style_definition(at.previous())? => {
                let (suffix, declarations) = item.old_style_parameters(at.previous())?;
                self.old_style_declarations = Some(declarations);
                Ok(Some((Terminal::OldStyleParameters(suffix), tokens.contents(at.previous()).end)))
            }
            Site::ParametersOrInitializer => {
                self.has_parameters = true;
                verdict(item.is_function(at.previous())?, Verdict::Parameters)
            }
            Site::ParametersOrDeclarator => {
                verdict(item.opens_parameters(at.previous())?, Verdict::Parameters)
            }
            Site::FunctionBody if tokens.is(at.previous(), Keyword::Try) => {
                range(tokens.function_try_block_end(rest))
            }
            Site::FunctionBody => match tokens.punctuator(at.previous()) {
                Some(LeftBrace) => range(tokens.contents(at.previous()).end),
                Some(Colon) => range(tokens.member_initializers_end(rest)),
                _ => Ok(None),
            },
            Site::Contents => range(tokens.contents(at.previous()).end),
            Site::Substatement | Site::LastSubstatement if rest.is_empty() => {
                Err(item.expected(at, diag::Wanted::Statement))
            }
            Site::Substatement => range(item.statement_end(rest)?),
            Site::LastSubstatement => range(self.limit),
            Site::End => Ok(None),
        }
    }

    /// A member's initialiser and a method's default argument see the whole class, so they wait for it.
    fn deferred_initializer(&mut self) -> Option<Fed<'a>> {
        self.is_in_declarator &= !self.opened.is_empty();
        let can_wait = matches!(self.item.context, Context::Class(_))
            && matches!(self.opened[..], [] | [Opened::Bracket])
            && !matches!(self.tokens.keyword(self.at), Some(Keyword::Default | Keyword::Delete));
        let end = if can_wait { self.tokens.initializer_end(self.at, self.limit) } else { self.at };
        // A missing `;` is better reported now, and one token needs no waiting.
        let is_whole = matches!(self.tokens.punctuator(end), Some(Comma | Semicolon | RightParenthesis));
        (is_whole && end > self.at.next())
            .then(|| (Terminal::Literal(self.deferred(TokenRange { start: self.at, end })), end))
    }

    fn deferred(&self, range: TokenRange) -> &'a Expression<'a> {
        self.item.expression(range.start, ExpressionKind::Deferred(range))
    }

    /// A requires-clause, or else a requires-expression.
    fn requires(&self) -> Parsed<Fed<'a>> {
        let (tokens, next) = (self.tokens, self.at.next());
        let follows_declarator = matches!(
            self.previous,
            Terminal::Punctuator(RightParenthesis)
                | Terminal::CloseAngle
                | Terminal::Modifier(_)
                | Terminal::TypeName(_)
                | Terminal::BuiltinType(_)
                | Terminal::DecltypeAuto
                | Terminal::Noexcept(_)
                | Terminal::Keyword(Keyword::Noexcept)
        );
        if follows_declarator || (self.is_in_declarator && self.opened.is_empty()) {
            let end = tokens.requires_clause_end(next);
            return Ok((Terminal::RequiresClause(TokenRange { start: next, end }), end));
        }
        let open = tokens.skip(next, LeftParenthesis);
        if !tokens.is(open, LeftBrace) {
            return Err(self.item.expected(open, diag::Wanted::Token(LeftBrace)));
        }
        let parameters = (open > next).then(|| tokens.contents(next));
        let requires = self.item.keep(Requires { parameters, requirements: tokens.contents(open) });
        Ok((
            Terminal::Literal(self.item.expression(self.at, ExpressionKind::Requires(requires))),
            tokens.after(open),
        ))
    }

    /// The type after `new`, unless placement arguments come first.
    fn new_type(&self) -> Parsed<Option<Fed<'a>>> {
        let (item, tokens, start) = (self.item, self.tokens, self.at);
        let (range, end) = if !tokens.is(start, LeftParenthesis) {
            let mut end = item.skip_pointers(item.skip_type_specifiers(start)?)?;
            while tokens.is(end, LeftBracket) {
                end = tokens.after(end);
            }
            (TokenRange { start, end }, end)
        } else if item.is_type_operand(start.next())? && !tokens.is_word(tokens.after(start)) {
            (tokens.contents(start), tokens.after(start))
        } else {
            return Ok(None);
        };
        Ok(Some((Terminal::Type(item.run(Entry::Type, range)?.0.type_id()), end)))
    }

    #[inline]
    fn terminal(&mut self) -> Parsed<Fed<'a>> {
        match self.tokens.kind(self.at) {
            TokenKind::Identifier(_) => self.name(),
            TokenKind::Punctuator(punctuator) => self.punctuator(punctuator),
            TokenKind::Keyword(keyword) => self.keyword(keyword),
            TokenKind::Number(spelling) => Ok(self.literal(ExpressionKind::Number(spelling))),
            TokenKind::Character(spelling) => Ok(self.literal(ExpressionKind::Character(spelling))),
            TokenKind::String(_) => {
                let mut end = self.at;
                while self.tokens.is_string(end) {
                    end = self.tokens.skip_strings(end);
                    // A suffix may be a token of its own, as in `"text"s`.
                    if self.tokens.identifier(end).is_some() && self.tokens.unit[end].touches_previous() {
                        end = end.next();
                    }
                }
                Ok((Terminal::String(TokenRange { start: self.at, end }), end))
            }
            TokenKind::End => unreachable!("every range ends before the unit does"),
        }
    }

    fn literal(&self, kind: ExpressionKind<'a>) -> Fed<'a> {
        (Terminal::Literal(self.item.expression(self.at, kind)), self.at.next())
    }

    fn name(&mut self) -> Parsed<Fed<'a>> {
        let usage = match self.previous {
            Terminal::BuiltinType(_) | Terminal::TypeName(_) => Usage::Declared,
            _ => Usage::Any,
        };
        self.awaits_special_member = false;
        let reading = self.item.read_name(self.at, usage)?;
        let terminal = match reading.role {
            Role::Type => Terminal::TypeName(reading.name),
            Role::MemberPointer => Terminal::MemberPointer(reading.name),
            Role::Concept if reading.end < self.limit && self.tokens.is_placeholder(reading.end) => {
                Terminal::PlaceholderConstraint(reading.name)
            }
            Role::Concept if self.starts_template_parameter() => Terminal::TypeConstraint(reading.name),
            Role::Value | Role::Undeclared | Role::Dependent | Role::Concept => {
                Terminal::ValueName(reading.name)
            }
        };
        Ok((terminal, reading.end))
    }

    fn open(&mut self, opened: Opened, terminal: Terminal<'a>, end: TokenId) -> Fed<'a> {
        self.opened.push(opened);
        (terminal, end)
    }

    fn close(&mut self, terminal: Terminal<'a>, end: TokenId) -> Fed<'a> {
        self.opened.pop();
        (terminal, end)
    }

    #[inline]
    fn punctuator(&mut self, punctuator: Punctuator) -> Parsed<Fed<'a>> {
        use Opened::{Brace, Bracket, Grouping, Launch, TemplateArguments, TemplateParameters};
        let (tokens, at, next) = (self.tokens, self.at, self.at.next());
        let plain = Terminal::Punctuator(punctuator);
        let innermost = self.opened.last().copied();
        Ok(match (punctuator, innermost) {
            (LeftBracket, Some(Brace)) if self.starts_designator() => {
                self.open(Bracket, Terminal::OpenDesignator, next)
            }
            (LeftParenthesis | LeftBracket, _) => self.open(Bracket, plain, next),
            (LeftBrace, _) => self.open(Brace, plain, next),
            (RightParenthesis | RightBracket | RightBrace, _) => self.close(plain, next),
            (Less, _) if matches!(self.previous, Terminal::Entry(Entry::TemplateArguments)) => {
                self.open(TemplateArguments, Terminal::OpenAngle, next)
            }
            (Greater, Some(TemplateParameters | TemplateArguments)) if tokens.closes_angle(at) => {
                self.close(Terminal::CloseAngle, next)
            }
            (LessLess, _) if tokens.opens_launch(at) => self.open(Launch, Terminal::OpenLaunch, next.next()),
            (Greater, Some(Launch)) if tokens.is(next, Greater) && tokens.is(next.next(), Greater) => {
                self.close(Terminal::CloseLaunch, next.next().next())
            }
            (ColonColon, _) if !tokens.starts_name(at) => self.allocation(next, true),
            (ColonColon, _) => return self.name(),
            (Tilde, _) if self.awaits_special_member => return self.name(),
            (PlusPlus, _) => (Terminal::Step(Step::Increment), next),
            (MinusMinus, _) => (Terminal::Step(Step::Decrement), next),
            _ => match tokens.binary_operator(at) {
                Some((operator, end)) if innermost == Some(Grouping) && tokens.is(end, Ellipsis) => {
                    (Terminal::Fold(operator), end.next())
                }
                Some((operator, end)) => (Terminal::binary(operator), end),
                None => (plain, next),
            },
        })
    }

    /// Whether the `[` at hand, within braces, starts a designator and not a lambda or a subscript.
    fn starts_designator(&self) -> bool {
        matches!(self.previous, Terminal::Punctuator(LeftBrace) | Terminal::Binary(Group::Comma, _))
            && matches!(self.tokens.punctuator(self.tokens.after(self.at)), Some(Equal | Dot | LeftBracket))
    }

    /// `new`, `delete` or `delete []`, whose keyword stands at `at`.
    fn allocation(&self, at: TokenId, is_global: bool) -> Fed<'a> {
        if self.tokens.is(at, Keyword::New) {
            (Terminal::New { is_global }, at.next())
        } else if self.tokens.is_empty_brackets(at.next()) {
            (Terminal::DeleteArray { is_global }, self.tokens.after(at.next()))
        } else {
            (Terminal::Delete { is_global }, at.next())
        }
    }

    fn keyword(&mut self, keyword: Keyword) -> Parsed<Fed<'a>> {
        use Keyword::*;
        let (tokens, at, next) = (self.tokens, self.at, self.at.next());
        let second = next.next();
        Ok(match keyword {
            Typename | Class if self.starts_type_parameter() => (Terminal::Keyword(Typename), next),
            Typename | Operator | Decltype if tokens.starts_name(at) => return self.name(),
            Decltype if tokens.is(second, Auto) => (Terminal::DecltypeAuto, tokens.after(next)),
            Struct | Class | Union | Enum => return self.tag_key(keyword),
            Auto if !tokens.is_cxx() => (Terminal::Modifier(Auto), next),
            Inline if tokens.is(next, Namespace) => (Terminal::Namespace { is_inline: true }, second),
            Namespace => (Terminal::Namespace { is_inline: false }, next),
            Extern if tokens.is_string(next) => return self.linkage(next),
            Extern if tokens.is(next, Template) => (Terminal::Instantiation { is_extern: true }, second),
            Template if tokens.is(next, Less) => {
                self.open(Opened::TemplateParameters, Terminal::TemplateHead, second)
            }
            Template => (Terminal::Instantiation { is_extern: false }, next),
            Public => (Terminal::Access(Access::Public), next),
            Protected => (Terminal::Access(Access::Protected), next),
            Private => (Terminal::Access(Access::Private), next),
            If => {
                let end = tokens.skip(next, Constexpr);
                (Terminal::If { is_constexpr: end > next }, end)
            }
            New | Delete => self.allocation(at, false),
            StaticCast => return self.named_cast(CastStyle::Static),
            ConstCast => return self.named_cast(CastStyle::Const),
            ReinterpretCast => return self.named_cast(CastStyle::Reinterpret),
            DynamicCast => return self.named_cast(CastStyle::Dynamic),
            Noexcept if tokens.is(next, LeftParenthesis) => {
                (Terminal::Noexcept(self.deferred(tokens.contents(next))), tokens.after(next))
            }
            Explicit if tokens.is(next, LeftParenthesis) => {
                (Terminal::ExplicitIf(self.deferred(tokens.contents(next))), tokens.after(next))
            }
            Requires => return self.requires(),
            Concept | Using if keyword == Concept || tokens.is(next, Enum) => {
                self.is_in_declarator = false;
                if keyword == Concept {
                    (Terminal::Keyword(Concept), next)
                } else {
                    (Terminal::UsingEnum, second)
                }
            }
            Asm => return self.asm(),
            Real => (Terminal::ComplexPart(ComplexPart::Real), next),
            Imag => (Terminal::ComplexPart(ComplexPart::Imaginary), next),
            Atomic if tokens.is_cxx() && !tokens.is(next, LeftParenthesis) => {
                return Err(self.item.failure(at, diag::AtomicInCxx));
            }
            Atomic if tokens.is(next, LeftParenthesis) => {
                let ty = self.item.run(Entry::Type, tokens.contents(next))?.0.type_id();
                (Terminal::AtomicType(ty), tokens.after(next))
            }
            True => self.literal(ExpressionKind::Bool(true)),
            False => self.literal(ExpressionKind::Bool(false)),
            Nullptr => self.literal(ExpressionKind::Nullptr),
            Null => self.literal(ExpressionKind::GnuNull),
            _ => (Terminal::specifier(keyword).unwrap_or(Terminal::Keyword(keyword)), next),
        })
    }

    /// Whether the `typename` or `class` at hand declares a parameter, unlike in `typename T::size N`.
    fn starts_type_parameter(&self) -> bool {
        let name = self.tokens.skip(self.at.next(), Ellipsis);
        let end = if self.tokens.identifier(name).is_some() { name.next() } else { name };
        self.starts_template_parameter()
            && matches!(self.tokens.punctuator(end), Some(Comma | Greater | Equal))
    }

    fn starts_template_parameter(&self) -> bool {
        self.opened.last() == Some(&Opened::TemplateParameters)
            && matches!(
                self.previous,
                Terminal::TemplateHead | Terminal::CloseAngle | Terminal::Binary(Group::Comma, _)
            )
    }

    fn tag_key(&mut self, keyword: Keyword) -> Parsed<Fed<'a>> {
        let (tokens, next) = (self.tokens, self.at.next());
        let is_scoped = keyword == Keyword::Enum
            && matches!(tokens.keyword(next), Some(Keyword::Class | Keyword::Struct));
        let end = if is_scoped { next.next() } else { next };
        let mut head_end = tokens.skip_attributes(end);
        if tokens.starts_name(head_end) {
            let Reading { name, end: name_end, .. } = self.item.read_name(head_end, Usage::Declared)?;
            // The bases of `class A::B` are looked up in `A`.
            if !name.qualifier.is_empty() && tokens.is(tokens.skip_final(name_end), Colon) {
                self.item.within.set(name.qualifier);
            }
            head_end = tokens.skip_final(name_end);
            if head_end > name_end {
                self.item.class_final.set(Some(name_end));
            }
        }
        let is_definition = self.item.is_tag_definition(keyword, head_end)?;
        let key = match keyword {
            Keyword::Enum if is_definition => return Ok((Terminal::EnumDefinition { is_scoped }, end)),
            Keyword::Enum => return Ok((Terminal::Enum { is_scoped }, end)),
            Keyword::Class => RecordKey::Class,
            Keyword::Union => RecordKey::Union,
            _ => RecordKey::Struct,
        };
        Ok((if is_definition { Terminal::RecordDefinition(key) } else { Terminal::Record(key) }, end))
    }

    fn linkage(&self, string: TokenId) -> Parsed<Fed<'a>> {
        let language = match self.tokens.unit.spelling(string) {
            _ if !self.tokens.is_cxx() => {
                return Err(self.item.failure(string, diag::LinkageInC));
            }
            "\"C\"" => LanguageLinkage::C,
            "\"C++\"" => LanguageLinkage::Cxx,
            _ => return Err(self.item.failure(string, diag::UnknownLinkage)),
        };
        let is_block = self.tokens.is(string.next(), LeftBrace);
        Ok((
            if is_block { Terminal::LinkageBlock(language) } else { Terminal::Linkage(language) },
            string.next(),
        ))
    }

    fn named_cast(&mut self, style: CastStyle) -> Parsed<Fed<'a>> {
        let open = self.at.next();
        if !self.tokens.is(open, Less) {
            return Err(self.item.expected(open, diag::Wanted::CastType(self.at)));
        }
        Ok(self.open(Opened::TemplateArguments, Terminal::NamedCast(style), open.next()))
    }

    fn asm(&self) -> Parsed<Fed<'a>> {
        let mut open = self.at.next();
        while let Some(Keyword::Volatile | Keyword::Inline | Keyword::Goto) = self.tokens.keyword(open) {
            open = open.next();
        }
        if !self.tokens.is(open, LeftParenthesis) {
            return Err(self.item.expected(open, diag::Wanted::AsmStart));
        }
        let terminal = match self.previous {
            Terminal::Entry(Entry::Statement) => Terminal::AsmStatement(self.item.asm(self.at, open)?),
            _ => Terminal::Asm(self.tokens.contents(open)),
        };
        Ok((terminal, self.tokens.after(open)))
    }
}
