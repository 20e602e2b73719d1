//! What a lambda captures. Each capture is a field of its closure.

use chevronc_syntax::{Keyword, TokenKind};

use crate::names::Interest;
use crate::prelude::*;

pub(crate) struct Closure<'a> {
    /// Where the lambda stands, and so where its captures are evaluated.
    pub outer: Context<'a>,
    default: Option<Mode>,
    /// With their initialisers, in the order of the fields.
    captures: Vec<(Captured, Operand<'a>)>,
    /// It is written with `[]`, and so converts to a function pointer.
    pub is_convertible: bool,
    /// The instances of a generic lambda's call operator that have such a conversion.
    pub(super) converted: Vec<FunctionId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Captured {
    Variable(VariableId),
    This,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Copy,
    Reference,
}

impl<'a> Closure<'a> {
    pub(super) fn new(outer: Context<'a>, syntax: &ast::Lambda<'a>) -> Self {
        Self {
            outer,
            default: None,
            captures: Vec::new(),
            is_convertible: syntax.captures.is_empty(),
            converted: Vec::new(),
        }
    }
}

impl<'a> Sema<'a> {
    fn closure(&mut self, record: RecordId) -> &mut Closure<'a> {
        self.records[record].closure.as_mut().expect("the class is a lambda's")
    }

    pub(super) fn written_captures(
        &mut self,
        record: RecordId,
        captures: &'a [ast::Capture<'a>],
    ) -> Result<()> {
        for &ast::Capture { at, subject, reference } in captures {
            let mode = if reference.is_some() { Mode::Reference } else { Mode::Copy };
            match subject {
                ast::CaptureSubject::Default => self.closure(record).default = Some(mode),
                ast::CaptureSubject::This => self.add_capture(record, Captured::This, mode, at)?,
                ast::CaptureSubject::Variable(name) | ast::CaptureSubject::Pack(name) => {
                    let is_pack = matches!(subject, ast::CaptureSubject::Pack(_));
                    for variable in self.expand_if(is_pack, at, |sema| sema.local_named(name, at))? {
                        self.add_capture(record, Captured::Variable(variable), mode, at)?;
                    }
                }
                ast::CaptureSubject::Initialized(name, initializer) => {
                    let variable = self.init_capture(record, name, mode, initializer, at)?;
                    let scope = self.closure(record).outer.scope;
                    self.declare_name(scope, name, variable, at)?;
                }
                ast::CaptureSubject::InitializedPack(name, initializer) => {
                    let elements =
                        self.expand(at, |sema| sema.init_capture(record, name, mode, initializer, at))?;
                    let (scope, pack) =
                        (self.closure(record).outer.scope, self.pack_of(ast::NameKind::Value, &elements));
                    self.declare_name(scope, name, pack, at)?;
                }
            }
        }
        Ok(())
    }

    fn local_named(&mut self, name: Symbol, at: TokenId) -> Result<VariableId> {
        match self.lookup(Key::Word(name), at, Interest::Anything)?[..] {
            [Entity::Variable(id)] if self.program[id].is_automatic() => Ok(id),
            [] => Err(self.undeclared(None, Key::Word(name), at, "identifier")),
            _ => {
                bail!(self, at, "'{}' cannot be captured because it is not a local variable", self.text(name))
            }
        }
    }

    /// `[name = value]` declares a variable that exists only as the field.
    fn init_capture(
        &mut self,
        record: RecordId,
        name: Symbol,
        mode: Mode,
        syntax: ast::Initializer<'a>,
        at: TokenId,
    ) -> Result<Entity<'a>> {
        let initializer = self.analyze_initializer(syntax)?;
        let declared = if mode == Mode::Copy {
            Type::AUTO
        } else {
            self.program.types.reference_to(Type::AUTO, ReferenceKind::Lvalue)
        };
        let ty = self.deduce_variable_type(declared, Some(initializer), at)?;
        let value = self.initialize(ty, initializer, at)?;
        let variable = self
            .program
            .variables
            .push(Variable { name: Some(name), ..self.plain_variable(ty, Storage::Automatic, at) });
        self.push_capture(record, Captured::Variable(variable), ty, value);
        Ok(Entity::Variable(variable))
    }

    fn add_capture(&mut self, record: RecordId, subject: Captured, mode: Mode, at: TokenId) -> Result<()> {
        let outer = self.closure(record).outer;
        let (ty, value) = self.in_context(outer, |sema| {
            let object = match (subject, mode) {
                (Captured::This, Mode::Reference) => return sema.this(at).map(|this| (this.ty, this)),
                (Captured::This, Mode::Copy) => {
                    sema.this(at).and_then(|this| sema.unary(UnaryOperator::Dereference, this, at))?
                }
                (Captured::Variable(variable), _) => sema.use_variable(variable, at)?,
            };
            if mode == Mode::Reference || sema.is_function(object.ty) {
                return Ok((sema.program.types.reference_to(object.ty, ReferenceKind::Lvalue), object));
            }
            if sema.program.types.is_variable_length(object.ty) {
                bail!(sema, at, "a variable-length array cannot be captured by copy");
            }
            let ty = if let Captured::Variable(id) = subject {
                sema.program.types.without_reference(sema.program[id].ty)
            } else {
                object.ty
            };
            Ok((ty, sema.copy_of(ty, object)?))
        })?;
        self.push_capture(record, subject, ty, value);
        Ok(())
    }

    fn push_capture(&mut self, record: RecordId, subject: Captured, ty: Type, value: Operand<'a>) {
        let name =
            if let Captured::Variable(variable) = subject { self.program[variable].name } else { None };
        self.push_field(Field { name, ..self.unnamed_field(record, ty, value.at) });
        self.closure(record).captures.push((subject, value));
    }

    /// The field of the current lambda that already holds `subject`.
    fn existing_capture(&mut self, subject: Captured, at: TokenId) -> Option<Operand<'a>> {
        let (record, call) = self.context.closure.zip(self.context.function)?;
        let index = self.closure(record).captures.iter().position(|&(known, _)| known == subject)?;
        let object =
            self.object_of_type(self.program[record].ty.with(self.program.signature(call).qualifiers), at);
        Some(self.field(object, self.program[record].fields[index], at))
    }

    /// The field of the lambda `record` that holds `subject`, which is captured now if it can be.
    pub fn capture(&mut self, record: RecordId, subject: Captured, at: TokenId) -> Result<Operand<'a>> {
        if let Some(field) = self.existing_capture(subject, at) {
            return Ok(field);
        }
        let Some(mode) = self.closure(record).default.filter(|_| self.records[record].is_being_defined)
        else {
            let name = if subject == Captured::This { "this" } else { self.program.unit.spelling(at) };
            let error = self.error(
                at,
                format!("'{name}' cannot be implicitly captured in a lambda with no capture-default"),
            );
            return Err(error.with_help(format!("add '{name}' to the brackets, or write [=] or [&]")));
        };
        self.add_capture(
            record,
            subject,
            if subject == Captured::This { Mode::Reference } else { mode },
            at,
        )?;
        Ok(self.existing_capture(subject, at).expect("it was just captured"))
    }

    /// A generic lambda's body is not analysed until it is called, and by then its closure has been made. So it
    /// captures whatever the words of its body could name.
    pub(super) fn capture_all_named(&mut self, record: RecordId, lambda: &'a ast::Lambda<'a>) -> Result<()> {
        let Closure { outer, default: Some(mode), .. } = *self.closure(record) else { return Ok(()) };
        let own: Vec<_> = lambda
            .suffix
            .iter()
            .flat_map(|it| it.parameters)
            .filter_map(|it| it.declarator.identifier())
            .collect();
        for at in (lambda.body.start.0..lambda.body.end.0).map(TokenId) {
            let subjects = match self.unqualified_word(at) {
                Some(word) if !own.contains(&word) => {
                    self.in_context(outer, |sema| sema.capturable(word, at))
                }
                _ if self.program.unit[at].kind == TokenKind::Keyword(Keyword::This) => vec![Captured::This],
                _ => continue,
            };
            for subject in
                subjects.into_iter().filter(|&subject| subject != Captured::This || outer.object.is_some())
            {
                if self.closure(record).captures.iter().all(|&(known, _)| known != subject) {
                    self.add_capture(
                        record,
                        subject,
                        if subject == Captured::This { Mode::Reference } else { mode },
                        at,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn capturable(&mut self, word: Symbol, at: TokenId) -> Vec<Captured> {
        let mut found = self.lookup(Key::Word(word), at, Interest::WholePacks).unwrap_or_default();
        if let [Entity::Pack(pack)] = found[..] {
            found = pack.elements.iter().map(|element| element.item).collect();
        }
        let subject = |entity| match entity {
            Entity::Variable(id) if self.program[id].is_automatic() => {
                let is_usable =
                    !self.has_placeholder(self.program[id].ty) && self.scalar_constant(id, at).is_none();
                is_usable.then_some(Captured::Variable(id))
            }
            Entity::Field(_) => Some(Captured::This),
            Entity::Function(id) => self.program[id].has_this.then_some(Captured::This),
            _ => matches!(self.owner_of_function(entity), Some(Owner::Record(_))).then_some(Captured::This),
        };
        found.into_iter().filter_map(subject).collect()
    }

    pub(super) fn closure_object(&mut self, record: RecordId, at: TokenId) -> Operand<'a> {
        let ty = self.program[record].ty;
        let parts: Vec<_> =
            (0..).zip(self.closure(record).captures.iter().map(|&(_, value)| value)).collect();
        self.want_destructor(ty, at);
        self.aggregate(ty, self.alloc_slice(&parts), None, at)
    }
}
