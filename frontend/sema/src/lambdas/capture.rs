//! What a lambda captures. Each capture is a field of its closure.

use std::cell::Cell;

use super::constants::StandIn;
use super::mentions::{Mention, Usage, mentions};
use crate::classes::Anonymous;
use crate::names::LookupKind;
use crate::prelude::*;
use crate::templates::Expanding;

pub(crate) struct Closure<'a> {
    /// Where the lambda stands, and so where its captures are evaluated.
    pub outer: Context<'a>,
    /// How far the expansion around it had got.
    pub(super) expanded: Option<Expanding>,
    pub(super) default: Option<Mode>,
    is_mutable: bool,
    pub(super) stand_ins: Vec<StandIn>,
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
pub(super) enum Mode {
    Copy,
    Reference,
}

impl<'a> Closure<'a> {
    pub(super) fn new(outer: Context<'a>, syntax: &ast::Lambda<'a>) -> Self {
        Self {
            outer,
            expanded: outer.expansion.map(Cell::get),
            default: None,
            is_mutable: syntax.is_mutable,
            stand_ins: Vec::new(),
            captures: Vec::new(),
            is_convertible: syntax.captures.is_empty(),
            converted: Vec::new(),
        }
    }

    /// Which field holds `subject`.
    pub(super) fn position_of(&self, subject: Captured) -> Option<usize> {
        self.captures.iter().position(|&(known, _)| known == subject)
    }
}

impl<'a> Sema<'a> {
    pub(super) fn closure(&mut self, record: RecordId) -> &mut Closure<'a> {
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
        match self.lookup(Key::Word(name), at, LookupKind::Anything)?[..] {
            [Entity::Variable(id)] if self.program[id].is_automatic() => Ok(id),
            [] => Err(self.undeclared(None, Key::Word(name), at)),
            _ => {
                bail!(self, at, diag::CaptureOfNonLocal(name))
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
        self.push_capture(record, Captured::Variable(variable), ty, value)?;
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
                bail!(sema, at, diag::CaptureOfVariableLengthArray);
            }
            let ty = if let Captured::Variable(id) = subject {
                sema.program.types.without_reference(sema.program[id].ty)
            } else {
                object.ty
            };
            Ok((ty, sema.copy_of(ty, object)?))
        })?;
        self.push_capture(record, subject, ty, value)
    }

    pub(super) fn push_capture(
        &mut self,
        record: RecordId,
        subject: Captured,
        ty: Type,
        value: Operand<'a>,
    ) -> Result<()> {
        let variable = if let Captured::Variable(variable) = subject { Some(variable) } else { None };
        let name = variable.and_then(|variable| self.program[variable].name);
        let captured_reference = variable.filter(|&variable| self.refers_to_host_variable(variable));
        self.push_field(Field { name, captured_reference, ..self.unnamed_field(record, ty, value.at) });
        self.closure(record).captures.push((subject, value));
        self.capture_lengths(record, ty, value.at)
    }

    /// The field of the current lambda that already holds `subject`.
    pub(super) fn existing_capture(&mut self, subject: Captured, at: TokenId) -> Option<Operand<'a>> {
        let (record, call) = self.context.closure.zip(self.context.function)?;
        let index = self.closure(record).position_of(subject)?;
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
            match subject {
                Captured::This => bail!(self, at, diag::ImplicitCaptureOfThis),
                _ => bail!(self, at, diag::ImplicitCapture(at)),
            }
        };
        self.add_implicit_capture(record, subject, mode, at)?;
        Ok(self.existing_capture(subject, at).expect("it was just captured"))
    }

    fn add_implicit_capture(
        &mut self,
        record: RecordId,
        subject: Captured,
        default: Mode,
        at: TokenId,
    ) -> Result<()> {
        self.add_capture(
            record,
            subject,
            if subject == Captured::This { Mode::Reference } else { default },
            at,
        )
    }

    /// A generic lambda's body is not analysed until it is called, and by then its closure has been made.
    pub(super) fn capture_mentioned(&mut self, record: RecordId, lambda: &'a ast::Lambda<'a>) -> Result<()> {
        let Closure { outer, default: Some(mode), .. } = *self.closure(record) else { return Ok(()) };
        let probing = Context { expansion: None, is_evaluated: false, errors: ErrorMode::Probe, ..outer };
        for mention in self.in_context(probing, |sema| mentions(sema, lambda)) {
            let (subjects, at) = match mention {
                Mention::This(at) => (outer.object.map(|_| Captured::This).into_iter().collect(), at),
                Mention::Name(name, usage) => {
                    (self.in_context(probing, |sema| sema.capturable(name, usage)), name.last.at)
                }
            };
            for subject in subjects {
                if self.closure(record).position_of(subject).is_none() {
                    self.add_implicit_capture(record, subject, mode, at)?;
                }
            }
        }
        Ok(())
    }

    /// What a lambda that stands here must capture in order to use `name`.
    fn capturable(&mut self, name: &'a ast::Name<'a>, usage: Usage) -> Vec<Captured> {
        // Only a class around the lambda has members that need `this`.
        if !name.qualifier.is_empty() && self.context.object.is_none() {
            return Vec::new();
        }
        let mut found = self.lookup_name(name, LookupKind::WholePacks).unwrap_or_default();
        if let [Entity::Pack(pack)] = found[..] {
            found = pack.elements.iter().map(|element| element.item).collect();
        }
        let mut subjects = Vec::new();
        for entity in found {
            let home = match entity {
                Entity::Variable(id) if self.needs_capture(id, usage) => {
                    subjects.push(Captured::Variable(id));
                    continue;
                }
                Entity::Field(id) => Some(Owner::Record(self.program[id].record)),
                Entity::Function(id) if !self.program[id].has_this => None,
                _ => self.owner_of_function(entity),
            };
            let own = self.context.object.and_then(|object| self.program.types.record(object));
            if let (Some(own), Some(Owner::Record(mut home))) = (own, home) {
                while let Some(Anonymous::Field(outer)) = self.records[home].anonymous {
                    home = self.program[outer].record;
                }
                subjects.extend(self.derives_from(own, home).then_some(Captured::This));
            }
        }
        subjects
    }

    fn needs_capture(&self, id: VariableId, usage: Usage) -> bool {
        let variable = &self.program[id];
        let is_only_read = self.is_usable_constant(id)
            && (usage == Usage::AsConstant
                || self.is_reference(variable.ty) && !self.refers_to_host_variable(id));
        variable.is_automatic() && !self.has_placeholder(variable.ty) && !is_only_read && self.can_reach(id)
    }

    /// Whether each lambda between here and the variable's function can hand it on.
    pub fn can_reach(&self, id: VariableId) -> bool {
        let mut context = self.context;
        while context.function.map(Owner::Function) != Some(self.program[id].owner)
            && self.is_usable_constant(id)
        {
            let Some((record, closure)) =
                context.closure.and_then(|it| Some((it, self.records[it].closure.as_ref()?)))
            else {
                return false;
            };
            if closure.position_of(Captured::Variable(id)).is_some() {
                return true;
            }
            if closure.default.is_none() || !self.records[record].is_being_defined {
                return false;
            }
            context = closure.outer;
        }
        true
    }

    /// The type of an outer local in an unevaluated operand, which is the one that it would have if it were captured.
    pub fn type_as_if_captured(&self, id: VariableId) -> Type {
        let Variable { ty, owner, .. } = self.program[id];
        let (ty, mut context) = (self.program.types.without_reference(ty), self.context);
        while let Some(record) =
            context.closure.filter(|_| context.function.map(Owner::Function) != Some(owner))
            && let Some(closure) = &self.records[record].closure
        {
            let is_copied = match closure.position_of(Captured::Variable(id)) {
                Some(position) => !self.is_reference(self.program[self.program[record].fields[position]].ty),
                None => closure.default == Some(Mode::Copy),
            };
            if is_copied && !self.is_function(ty) {
                return if closure.is_mutable { ty } else { ty.with(Qualifiers::CONST) };
            }
            context = closure.outer;
        }
        ty
    }

    /// A kernel cannot reach the host's stack. nvcc refuses a marked lambda, and clang any that is emitted.
    pub(super) fn check_device_captures(
        &mut self,
        record: RecordId,
        call: Entity<'a>,
        lambda: &ast::Lambda<'a>,
    ) -> Result<()> {
        let is_marked = |wanted: &str| {
            lambda.attributes.iter().any(|attribute| {
                matches!(attribute.name, ast::AttributeName::Word(word) if self.text(word).trim_matches('_') == wanted)
            })
        };
        let is_extended =
            is_marked("device") && !is_marked("host") && self.program.unit.language == Language::Cuda;
        if self.context.space != ExecutionSpace::Host || !(is_extended || self.follows_clang()) {
            return Ok(());
        }
        for (position, (subject, _)) in self.closure(record).captures.clone().into_iter().enumerate() {
            let Field { ty, at, name, .. } = self.program[self.program[record].fields[position]];
            let is_constant = matches!(subject, Captured::Variable(id) if self.is_usable_constant(id) && !self.refers_to_host_variable(id));
            if let Some(name) = name.filter(|_| self.is_reference(ty) && !is_constant) {
                if !self.follows_clang() {
                    bail!(self, at, diag::DeviceLambdaReferenceCapture(name));
                }
                self.defer_reference_capture(call, name, at);
            }
        }
        Ok(())
    }

    pub(super) fn closure_object(&mut self, record: RecordId, at: TokenId) -> Operand<'a> {
        let ty = self.program[record].ty;
        let parts: Vec<_> =
            (0..).zip(self.closure(record).captures.iter().map(|&(_, value)| value)).collect();
        self.mark_destructor_used(ty, at);
        self.aggregate(ty, self.alloc_slice(&parts), None, at)
    }
}
