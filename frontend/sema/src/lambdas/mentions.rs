//! Finds the outer names that a generic lambda's body uses, before any instance of it exists.
//!
//! [expr.prim.lambda.capture] has a lambda capture what its body names in a potentially evaluated expression, whichever
//! instances there turn out to be. So the syntax is walked with no types, keeping track of the names that it declares.
//! In `[=](auto x) { int a = x; return a + b + sizeof c; }`, only `b` is mentioned.

use ast::{Classification, NameKind};
use chevronc_syntax::{Keyword, Parser, TokenKind};

use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum Mention<'a> {
    This(TokenId),
    Name(&'a ast::Name<'a>, Usage),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    AtRunTime,
    /// In a template's argument or an array's length, where the value of a constant is all that counts.
    AsConstant,
}

/// In the order of the source. `sema` stands where the lambda does.
pub(super) fn mentions<'a>(sema: &mut Sema<'a>, lambda: &'a ast::Lambda<'a>) -> Vec<Mention<'a>> {
    let parser = sema.parser.forgetful();
    let names = Locals { sema, declared: Vec::new(), dependent: NameKind::Dependent };
    let mut walker = Walker { parser, names, usage: Usage::AtRunTime, found: Vec::new() };
    walker.lambda(lambda);
    walker.found
}

/// Answers the parser's questions from what the body has declared so far, and else from the scopes around it.
struct Locals<'s, 'a> {
    sema: &'s mut Sema<'a>,
    declared: Vec<(Symbol, NameKind)>,
    /// What a member of an unknown class is taken for.
    dependent: NameKind,
}

impl Locals<'_, '_> {
    fn kind_of(&self, name: Symbol) -> Option<NameKind> {
        self.declared.iter().rev().find(|&&(declared, _)| declared == name).map(|&(_, kind)| kind)
    }

    fn is_local(&self, qualifier: ast::Qualifier) -> bool {
        qualifier.segments.first().is_some_and(|first| match first.id {
            ast::Identifier::Plain(word) => !qualifier.is_global && self.kind_of(word).is_some(),
            _ => true,
        })
    }
}

impl<'a> ast::Names<'a> for Locals<'_, 'a> {
    fn classify(
        &mut self,
        qualifier: ast::Qualifier<'a>,
        symbol: Symbol,
        at: TokenId,
        within: ast::Qualifier<'a>,
    ) -> Classification {
        let kind = match self.kind_of(symbol) {
            Some(kind) if qualifier.is_empty() => kind,
            _ if self.is_local(qualifier) => NameKind::Dependent,
            _ => self.sema.classify(qualifier, symbol, at, within).kind,
        };
        if kind == NameKind::Dependent { self.dependent } else { kind }.into()
    }

    fn may_be_current_instantiation(&mut self, _: ast::Qualifier<'a>, _: ast::Qualifier<'a>) -> bool {
        false
    }

    fn is_member_template(
        &mut self,
        _: &'a ast::Expression<'a>,
        _: MemberOperator,
        _: Symbol,
    ) -> Option<bool> {
        None
    }
}

struct Walker<'s, 'a> {
    /// A fresh parser: this scan knows less about names than an instance will, so its results must not be cached.
    parser: Parser<'a>,
    names: Locals<'s, 'a>,
    usage: Usage,
    found: Vec<Mention<'a>>,
}

impl<'a> Walker<'_, 'a> {
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.names.declared.len();
        walk(self);
        self.names.declared.truncate(outer);
    }

    fn declare(&mut self, name: Option<Symbol>, kind: NameKind) {
        self.names.declared.extend(name.map(|name| (name, kind)));
    }

    fn lambda(&mut self, lambda: &'a ast::Lambda<'a>) {
        for parameter in lambda.template_parameters {
            let kind = match parameter.kind {
                ast::TemplateParameterKind::Type => NameKind::Type,
                ast::TemplateParameterKind::Value(_) => NameKind::Value,
                ast::TemplateParameterKind::Template(_) => NameKind::TypeTemplate,
            };
            self.declare(parameter.name, kind);
        }
        for parameter in lambda.suffix.iter().flat_map(|suffix| suffix.parameters) {
            self.declare(parameter.declarator.identifier(), NameKind::Value);
        }
        self.block(lambda.body);
    }

    fn inner_lambda(&mut self, lambda: &'a ast::Lambda<'a>) {
        let mut own = Vec::new();
        for capture in lambda.captures {
            match capture.subject {
                ast::CaptureSubject::Default => {}
                ast::CaptureSubject::This => self.found.push(Mention::This(capture.at)),
                ast::CaptureSubject::Variable(name) | ast::CaptureSubject::Pack(name) => {
                    self.word(name, capture.at)
                }
                ast::CaptureSubject::Initialized(name, value)
                | ast::CaptureSubject::InitializedPack(name, value) => {
                    self.initializer(value);
                    own.push((name, NameKind::Value));
                }
            }
        }
        self.scoped(|this| {
            this.names.declared.extend(own);
            this.lambda(lambda);
        });
    }

    fn block(&mut self, mut cursor: TokenRange) {
        self.scoped(|this| {
            while !cursor.is_empty() {
                let before = cursor;
                match this.parser.statement(&mut cursor, &mut this.names) {
                    Ok(statement) => this.statement(statement),
                    Err(_) => cursor = this.doubtful_statement(before),
                }
            }
        });
    }

    /// A class that is named through a local alias may be no dependent one, and then needs no `typename`.
    fn doubtful_statement(&mut self, mut cursor: TokenRange) -> TokenRange {
        let start = cursor.start;
        self.names.dependent = NameKind::Invalid;
        let statement = self.parser.forgetful().statement(&mut cursor, &mut self.names);
        self.names.dependent = NameKind::Dependent;
        match statement {
            Ok(statement) => self.statement(statement),
            Err(_) => self.unreadable(TokenRange { start, end: cursor.start }),
        }
        cursor
    }

    /// The statement did not parse here, but an instance may parse it. So every name in it counts as mentioned.
    fn unreadable(&mut self, range: TokenRange) {
        for at in (range.start.0..range.end.0).map(TokenId) {
            match self.names.sema.program.unit[at].kind {
                TokenKind::Identifier(word) => self.word(word, at),
                TokenKind::Keyword(Keyword::This) => self.found.push(Mention::This(at)),
                _ => {}
            }
        }
    }

    fn statement(&mut self, statement: &'a ast::Statement<'a>) {
        use ast::StatementKind::*;
        match statement.kind {
            Declaration(declaration) => self.declaration(declaration),
            Expression(value) | Return(Some(value)) | ComputedGoto(value) => self.expression(value),
            Asm(asm) => self.expressions(asm.outputs.iter().chain(asm.inputs).map(|operand| operand.value)),
            Block(body) => self.block(body),
            If(branch) => self.scoped(|this| {
                this.head(branch.setup, Some(branch.condition));
                [branch.then].into_iter().chain(branch.otherwise).for_each(|arm| this.block(arm));
            }),
            Switch { setup, condition, body } => self.scoped(|this| {
                this.head(setup, Some(condition));
                this.block(body);
            }),
            While { condition, body } => self.scoped(|this| {
                this.head(None, Some(condition));
                this.block(body);
            }),
            DoWhile { body, condition } => {
                self.block(body);
                self.expression(condition);
            }
            For(repeat) => self.scoped(|this| {
                this.head(repeat.setup, repeat.condition);
                this.expressions(repeat.step);
                this.block(repeat.body);
            }),
            RangeFor { setup, variable, range, body } => self.scoped(|this| {
                this.head(setup, Some(ast::Condition::Expression(range)));
                this.declaration(variable);
                this.block(body);
            }),
            Try { body, handlers } => {
                self.block(body);
                for handler in handlers {
                    self.scoped(|this| {
                        this.declare(
                            handler.parameter.and_then(|it| it.declarator.identifier()),
                            NameKind::Value,
                        );
                        this.block(handler.body);
                    });
                }
            }
            Empty
            | Label(_)
            | Case { .. }
            | Default
            | Goto(_)
            | Break
            | Continue
            | Return(None)
            | LocalLabels(_) => {}
        }
    }

    fn head(&mut self, setup: Option<&'a ast::Statement<'a>>, condition: Option<ast::Condition<'a>>) {
        setup.into_iter().for_each(|setup| self.statement(setup));
        match condition {
            Some(ast::Condition::Expression(value)) => self.expression(value),
            Some(ast::Condition::Declaration(variable)) => self.declaration(variable),
            None => {}
        }
    }

    fn declaration(&mut self, declaration: &'a ast::Declaration<'a>) {
        use ast::DeclarationKind::*;
        match declaration.kind {
            Simple(specifiers, declarators) => {
                self.specifiers(specifiers);
                let is_typedef = specifiers.storage == Some(ast::StorageClass::Typedef);
                for ast::InitDeclarator { declarator, definition, .. } in declarators {
                    self.derivations(declarator);
                    self.declare(
                        declarator.identifier(),
                        if is_typedef { NameKind::Type } else { NameKind::Value },
                    );
                    if let ast::Definition::Initializer(initializer) = *definition {
                        self.initializer(initializer);
                    }
                }
            }
            StructuredBinding(binding) => {
                binding.initializer.into_iter().for_each(|initializer| self.initializer(initializer));
                binding.names.iter().for_each(|&(_, name)| self.declare(Some(name), NameKind::Value));
            }
            Alias(name, ty) => {
                self.type_id(ty);
                self.declare(Some(name), NameKind::Type);
            }
            NamespaceAlias(name, _) => self.declare(Some(name), NameKind::Namespace),
            Using(names) => {
                for &ast::UsedName { name: &ast::Name { qualifier, last }, .. } in names {
                    let ast::Identifier::Plain(word) = last.id else { continue };
                    let found =
                        ast::Names::classify(&mut self.names, qualifier, word, last.at, Default::default());
                    self.declare(Some(word), found.kind);
                }
            }
            StaticAssert { condition, .. } => self.constant(condition),
            _ => {}
        }
    }

    /// The members of a local class cannot use the locals around it.
    fn specifiers(&mut self, specifiers: &'a ast::Specifiers<'a>) {
        match specifiers.ty {
            ast::TypeSpecifier::Named(name) => self.template_arguments(name),
            ast::TypeSpecifier::Record(record) if record.members.is_some() => {
                self.declare(record.name.and_then(ast::Name::as_identifier), NameKind::Type);
            }
            ast::TypeSpecifier::Enum(enumeration) if let Some(enumerators) = enumeration.enumerators => {
                self.declare(enumeration.name.and_then(ast::Name::as_identifier), NameKind::Type);
                for enumerator in enumerators.iter().filter(|_| !enumeration.is_scoped) {
                    self.declare(Some(enumerator.name), NameKind::Value);
                }
            }
            _ => {}
        }
    }

    fn type_id(&mut self, ty: &'a ast::TypeId<'a>) {
        self.specifiers(ty.specifiers);
        self.derivations(&ty.declarator);
    }

    fn derivations(&mut self, declarator: &ast::Declarator<'a>) {
        for derivation in declarator.derivations {
            if let ast::Derivation::Array(Some(length), _) = *derivation {
                self.constant(length);
            }
        }
    }

    fn template_arguments(&mut self, name: &'a ast::Name<'a>) {
        let segments = name.qualifier.segments.iter().chain([&name.last]);
        for &argument in segments.filter_map(|segment| segment.arguments).flatten() {
            match argument {
                ast::TemplateArgument::Type(ty) => self.type_id(ty),
                ast::TemplateArgument::Value(value) => self.constant(value),
            }
        }
    }

    fn constant(&mut self, expression: &'a ast::Expression<'a>) {
        let outer = std::mem::replace(&mut self.usage, Usage::AsConstant);
        self.expression(expression);
        self.usage = outer;
    }

    fn initializer(&mut self, initializer: ast::Initializer<'a>) {
        match initializer {
            ast::Initializer::Copy(value) | ast::Initializer::Braced(value) => self.expression(value),
            ast::Initializer::Parenthesized(values) => self.expressions(values.iter().copied()),
        }
    }

    fn word(&mut self, word: Symbol, at: TokenId) {
        let last = ast::Segment { at, id: ast::Identifier::Plain(word), arguments: None };
        self.name(self.names.sema.alloc(ast::Name { qualifier: ast::Qualifier::default(), last }));
    }

    fn name(&mut self, name: &'a ast::Name<'a>) {
        let is_local = match name.last.id {
            ast::Identifier::Trait(which, operands) => {
                if let (ast::Trait::BuiltinBitCast, &[_, ast::Operand::Value(value)]) = (which, operands) {
                    self.expression(value);
                }
                return;
            }
            ast::Identifier::Plain(word) if name.qualifier.is_empty() => self.names.kind_of(word).is_some(),
            _ => self.names.is_local(name.qualifier),
        };
        if !is_local {
            self.found.push(Mention::Name(name, self.usage));
        }
        self.template_arguments(name);
    }

    fn expressions(&mut self, expressions: impl IntoIterator<Item = &'a ast::Expression<'a>>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, expression: &'a ast::Expression<'a>) {
        use ast::ExpressionKind::*;
        if self.names.sema.program.stack.is_exhausted() {
            return;
        }
        match expression.kind {
            This => self.found.push(Mention::This(expression.at)),
            Name(name) => self.name(name),
            // A pointer to member needs no object.
            Unary(UnaryOperator::AddressOf, &ast::Expression { kind: Name(name), .. })
                if !name.qualifier.is_empty() => {}
            Parenthesized(operand)
            | Unary(_, operand)
            | Step(_, _, operand)
            | Expansion(operand)
            | Delete { operand, .. }
            | Throw(Some(operand))
            | Typeid(ast::Operand::Value(operand))
            | ConvertVector(operand, _)
            | ComplexPart(_, operand)
            | VaArg(operand, _) => self.expression(operand),
            Binary(_, left, right) | Index(left, right) => self.expressions([left, right]),
            Fold(_, left, right) => self.expressions(left.into_iter().chain(right)),
            Conditional { condition, then, otherwise } => {
                self.expressions([Some(condition), then, Some(otherwise)].into_iter().flatten());
            }
            Call(callee, arguments) => self.expressions([callee].iter().chain(arguments).copied()),
            Launch(launch) => {
                self.expressions(
                    [launch.callee].iter().chain(launch.configuration).chain(launch.arguments).copied(),
                );
            }
            Member(object, _, member) => {
                self.expression(object);
                self.template_arguments(member);
            }
            Cast(_, ty, operand) | CompoundLiteral(ty, operand) => {
                self.type_id(ty);
                self.expression(operand);
            }
            Construct(ty, &initializer) => {
                self.type_id(ty);
                self.initializer(initializer);
            }
            List(elements) => self.expressions(elements.iter().map(|element| element.value)),
            New(new) => {
                self.expressions(new.placement.iter().copied());
                self.type_id(new.ty);
                new.initializer.into_iter().for_each(|initializer| self.initializer(initializer));
            }
            Lambda(lambda) => self.inner_lambda(lambda),
            Deferred(range) => match self.parser.expression(range, &mut self.names) {
                Ok(value) => self.expression(value),
                Err(_) => self.unreadable(range),
            },
            Statements(body) => self.block(body),
            Generic(_, cases) => self.expressions(cases.iter().map(|case| case.value)),
            Number(_) | Character(_) | String(_) | Bool(_) | Nullptr | GnuNull | LabelAddress(_)
            | Throw(None) => {}
            SizeOf(_) | AlignOf(_) | SizeOfPack(_) | Noexcept(_) | Typeid(_) | Requires(_) | OffsetOf(..)
            | TypesCompatible(..) => {}
        }
    }
}
