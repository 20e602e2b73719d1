//! Base classes: declaring them, finding them, and converting to and from them.

use crate::prelude::*;

/// The classes on the way from a derived class to one of its bases, without the first.
type Path = SmallVec<[RecordId; 4]>;

#[derive(Default)]
struct Route {
    path: Path,
    /// The position in `path` of the last virtual base.
    shared: Option<usize>,
}

impl Route {
    /// Whether two different routes end at the same subobject.
    fn meets(&self, other: &Self) -> bool {
        self.shared.zip(other.shared).is_some_and(|(own, others)| self.path[own..] == other.path[others..])
    }
}

impl<'a> Sema<'a> {
    pub(super) fn declare_bases(
        &mut self,
        record: RecordId,
        syntax: &'a ast::RecordSpecifier<'a>,
    ) -> Result<()> {
        for base in syntax.bases {
            let at = base.name.last.at;
            let access = base.access.unwrap_or(self.records[record].access);
            let (types, is_dependent) = self.watching_dependence(|sema| {
                sema.expand_if(base.is_pack, at, |sema| sema.named_type(base.name))
            });
            for ty in types? {
                let is_dependent = is_dependent && !self.is_local_class_named(ty, base.name);
                let base = self.add_base(record, ty, access, base.is_virtual, at)?;
                if is_dependent {
                    self.records[record].dependent_bases.push(base);
                }
            }
        }
        Ok(())
    }

    /// A class that a function template defines is no dependent base for the template's other local classes.
    fn is_local_class_named(&self, ty: Type, name: &ast::Name<'a>) -> bool {
        self.program.types.record(ty).is_some_and(|record| {
            matches!(self.program[record].name.owner, Owner::Function(_))
                && self.records[record].own_name == name.as_identifier()
        })
    }

    fn add_base(
        &mut self,
        record: RecordId,
        ty: Type,
        access: Access,
        is_virtual: bool,
        at: TokenId,
    ) -> Result<RecordId> {
        let Some(base) =
            self.program.types.record(ty).filter(|&base| self.program[base].key != RecordKey::Union)
        else {
            bail!(self, at, diag::BaseNotClass(ty));
        };
        self.require_complete(ty, at, diag::TypeUse::Base)?;
        if self.records[base].has_errors {
            return Err(Error::Reported);
        }
        if self.program[record].bases.iter().any(|known| known.record == base) {
            bail!(self, at, diag::DuplicateBase(ty));
        }
        if self.records[base].is_final {
            self.report(self.error(at, diag::FinalBase(ty)));
        }
        self.records[record].base_count += self.records[base].base_count + 1;
        self.check_limit(Limit::Bases, self.records[record].base_count, at)?;
        self.nest_in_record(record, ty, at)?;
        self.program[record].bases.push(Base { record: base, access, is_virtual, offset: 0 });
        let inherited = self.program[base].virtual_bases.iter().map(|shared| shared.record);
        for shared in inherited.chain(is_virtual.then_some(base)).collect::<Path>() {
            if self.program[record].virtual_base_offset(shared).is_none() {
                self.program[record].virtual_bases.push(VirtualBase { record: shared, offset: 0 });
            }
        }
        self.program[record].is_polymorphic |= self.program[base].is_polymorphic;
        Ok(base)
    }

    pub fn bases_of(&self, record: RecordId) -> impl Iterator<Item = RecordId> {
        self.program[record].bases.iter().map(|base| base.record)
    }

    /// A class counts as deriving from itself.
    pub fn derives_from(&self, derived: RecordId, base: RecordId) -> bool {
        derived == base || self.bases_of(derived).any(|direct| self.derives_from(direct, base))
    }

    /// The bases in which a look-up in `record` finds a name, given which classes declare it. A declaration hides
    /// those of its class's virtual bases along every path, and not just its own.
    pub fn bases_declaring(&self, record: RecordId, declares: &impl Fn(RecordId) -> bool) -> Path {
        // Each class that declares it, with the innermost virtual base on the way there.
        let mut found = SmallVec::<[(RecordId, Option<RecordId>); 4]>::new();
        let mut pending = vec![(record, None)];
        while let Some((class, within)) = pending.pop() {
            if class != record && declares(class) {
                found.push((class, within));
                continue;
            }
            for base in self.program[class].bases.iter().rev() {
                pending.push((base.record, if base.is_virtual { Some(base.record) } else { within }));
            }
        }
        let is_hidden = |shared| {
            found.iter().any(|&(class, _)| self.program[class].virtual_base_offset(shared).is_some())
        };
        found.iter().filter(|(_, within)| !within.is_some_and(is_hidden)).map(|&(class, _)| class).collect()
    }

    /// A pointer to member holds a fixed offset, which a virtual base does not have.
    pub fn check_member_pointer_base(&self, derived: Type, base: Type, at: TokenId) -> Result<()> {
        self.check_base_access(derived, base, at)?;
        let classes = self.program.types.record(derived).zip(self.program.types.record(base));
        if classes.is_some_and(|(derived, base)| self.program.base_offset(derived, base).is_none()) {
            bail!(self, at, diag::MemberPointerViaVirtualBase(base, derived));
        }
        Ok(())
    }

    /// Whether both are classes, and `base` is a proper base of `derived`, which is instantiated to tell.
    pub fn is_base_of(&mut self, base: Type, derived: Type, at: TokenId) -> bool {
        let Some((base_record, derived_record)) =
            self.program.types.record(base).zip(self.program.types.record(derived))
        else {
            return false;
        };
        base_record != derived_record && {
            self.is_complete(derived, at);
            self.derives_from(derived_record, base_record)
        }
    }

    fn routes(&self, derived: RecordId, base: RecordId) -> SmallVec<[Route; 1]> {
        let mut routes = SmallVec::new();
        if derived == base {
            routes.push(Route::default());
            return routes;
        }
        for direct in &self.program[derived].bases {
            for mut route in self.routes(direct.record, base) {
                route.path.insert(0, direct.record);
                route.shared = route.shared.map(|position| position + 1).or(direct.is_virtual.then_some(0));
                routes.push(route);
            }
        }
        routes
    }

    /// The ways to `base`, which must all lead to one subobject.
    fn unambiguous_routes(
        &self,
        derived: RecordId,
        base: RecordId,
        at: TokenId,
    ) -> Result<SmallVec<[Route; 1]>> {
        let routes = self.routes(derived, base);
        match &routes[..] {
            [] => bail!(self, at, diag::NotABase(base, derived)),
            [first, others @ ..] if others.iter().all(|other| other.meets(first)) => Ok(routes),
            _ => bail!(self, at, diag::AmbiguousBase(base, derived)),
        }
    }

    /// An implicit conversion needs a way that goes through no base that is private to others.
    pub fn check_base_access(&self, derived: Type, base: Type, at: TokenId) -> Result<()> {
        let Some((start, target)) = self.program.types.record(derived).zip(self.program.types.record(base))
        else {
            return Ok(());
        };
        let is_open = |(&from, &to): (&RecordId, &RecordId)| {
            self.program[from].bases.iter().any(|it| it.record == to && self.is_accessible(from, it.access))
        };
        let routes = self.unambiguous_routes(start, target, at)?;
        if routes.iter().any(|Route { path, .. }| [&start].into_iter().chain(path).zip(path).all(is_open)) {
            return Ok(());
        }
        bail!(self, at, diag::InaccessibleBase(base.unqualified(), derived.unqualified()))
    }

    /// The class of a glvalue, or the one that a pointer points to.
    fn class_behind(&self, operand: Operand<'a>) -> (Type, RecordId) {
        let object =
            if operand.is_glvalue() { Some(operand.ty) } else { self.program.types.pointee(operand.ty) };
        object.and_then(|ty| Some((ty, self.program.types.record(ty)?))).expect("the operand denotes a class")
    }

    /// Converts a glvalue or a pointer to `base`, which may be its own class.
    pub fn as_base(&mut self, operand: Operand<'a>, base: RecordId) -> Result<Operand<'a>> {
        let routes = self.unambiguous_routes(self.class_behind(operand).1, base, operand.at)?;
        Ok(self.follow_route(&routes[0], operand))
    }

    /// The base at a position of [`Record::base_at`], even if the class has that base more than once.
    pub(super) fn as_base_at(&mut self, object: Operand<'a>, position: usize) -> Operand<'a> {
        let class = self.class_behind(object).1;
        let (base, _) = self.program[class].base_at(position);
        if position < self.program[class].bases.len() {
            return self.step_to(Conversion::ToBase, object, base);
        }
        let routes = self.routes(class, base);
        let route = routes.iter().find(|route| route.shared == Some(route.path.len() - 1));
        self.follow_route(route.expect("some class names it as a virtual base"), object)
    }

    fn follow_route(&mut self, route: &Route, operand: Operand<'a>) -> Operand<'a> {
        route.path.iter().fold(operand, |operand, &next| self.step_to(Conversion::ToBase, operand, next))
    }

    pub fn as_derived(&mut self, operand: Operand<'a>, derived: RecordId) -> Result<Operand<'a>> {
        let base = self.class_behind(operand).1;
        let Route { path, shared } = self.unambiguous_routes(derived, base, operand.at)?.swap_remove(0);
        if let Some(shared) = shared {
            bail!(self, operand.at, diag::DowncastViaVirtualBase(base, derived, path[shared]));
        }
        let steps = path.into_iter().rev().chain([derived]).skip(1);
        Ok(steps.fold(operand, |operand, next| self.step_to(Conversion::ToDerived, operand, next)))
    }

    fn step_to(&mut self, conversion: Conversion, operand: Operand<'a>, class: RecordId) -> Operand<'a> {
        let object = self.program[class].ty.with(self.class_behind(operand).0.qualifiers());
        let ty = if operand.is_glvalue() { object } else { self.program.types.pointer_to(object) };
        self.node(ExpressionKind::Convert(conversion, operand), ty, operand.category, operand.at)
    }
}
