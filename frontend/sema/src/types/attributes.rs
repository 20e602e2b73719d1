//! Attributes: what each one means. [`chevronc_syntax::attributes`] lists those that change nothing or are refused.

use chevronc_syntax::attributes::{Support, support};
use chevronc_syntax::unit::PragmaVisibility;

use crate::declarations::Declared;
use crate::names::LookupKind;
use crate::prelude::*;

/// The alignment that a bare `aligned` asks for.
const LARGEST_SCALAR_ALIGNMENT: u32 = 16;
const DEFAULT_CONSTRUCTOR_PRIORITY: u16 = u16::MAX;

#[derive(Clone, Copy, Default)]
pub(crate) struct Attributes<'a> {
    pub execution_space: Option<ExecutionSpace>,
    pub space: Option<MemorySpace>,
    pub alignment: Option<u32>,
    pub is_packed: bool,
    pub has_no_unique_address: bool,
    pub function: FunctionAttributes,
    pub symbol: SymbolAttributes<'a>,
}

impl<'a> Sema<'a> {
    pub fn attributes(&mut self, lists: &[&'a [ast::Attribute<'a>]]) -> Result<Attributes<'a>> {
        let mut attributes =
            Attributes { execution_space: self.written_space(lists)?, ..Attributes::default() };
        for attribute in lists.iter().copied().flatten() {
            self.apply_attribute(attribute, &mut attributes)?;
        }
        Ok(attributes)
    }

    pub fn apply_namespace_attributes(
        &mut self,
        id: NamespaceId,
        attributes: &'a [ast::Attribute<'a>],
        body: TokenRange,
    ) -> Result<()> {
        let Namespace { name, visibilities, .. } = self.program[id];
        let symbol = self.attributes(&[attributes])?.symbol;
        if !symbol.abi_tags.is_empty() {
            self.program[id].abi_tags = symbol.abi_tags;
        } else if let Some(name) = name
            && attributes.iter().any(|attribute| self.attribute_name(attribute) == "abi_tag")
        {
            self.program[id].abi_tags = self.alloc_slice(&[self.text(name)]);
        }
        if let Some(visibility) = symbol.visibility {
            self.program[id].visibilities = self.alloc_slice(&[visibilities, &[(body, visibility)]].concat());
        }
        Ok(())
    }

    /// For each declaration of a class, and for its definition.
    pub fn apply_record_attributes(
        &mut self,
        id: RecordId,
        attributes: &'a [ast::Attribute<'a>],
    ) -> Result<()> {
        let attributes = self.attributes(&[attributes])?;
        let Record { name, at, .. } = self.program[id];
        let visibility = attributes.symbol.visibility.or_else(|| self.surrounding_visibility(name.owner, at));
        let record = &mut self.program[id];
        record.is_packed |= attributes.is_packed;
        record.minimum_alignment = record.minimum_alignment.max(attributes.alignment);
        record.symbol = record.symbol.merged(SymbolAttributes { visibility, ..attributes.symbol });
        Ok(())
    }

    /// An enumeration's attributes may pack it, and may ask for an alignment that it has anyway.
    pub fn check_enum_attributes(&mut self, id: EnumId, list: &'a [ast::Attribute<'a>]) -> Result<()> {
        for attribute in list {
            let is_refused = match self.attribute_name(attribute) {
                "abi_tag" | "mode" => true,
                "aligned" => {
                    let natural = self.alignment_of(self.program[id].underlying, attribute.at)?;
                    self.requested_alignment(attribute)?.is_some_and(|requested| requested != natural)
                }
                _ => false,
            };
            if is_refused {
                bail!(self, attribute.at, diag::UnsupportedEnumAttribute(attribute.name));
            }
        }
        Ok(())
    }

    /// The strictest alignment that the attributes ask for.
    pub fn alignment_in(&mut self, lists: &[&'a [ast::Attribute<'a>]]) -> Result<Option<u32>> {
        let mut alignment = None;
        for attribute in lists.iter().copied().flatten() {
            if self.attribute_name(attribute) == "aligned" {
                alignment = alignment.max(self.requested_alignment(attribute)?);
            }
        }
        Ok(alignment)
    }

    /// The type that a declarator's `mode`, `vector_size` or `ext_vector_type` makes of `ty`.
    pub fn attributed_type(&mut self, mut ty: Type, lists: &[&'a [ast::Attribute<'a>]]) -> Result<Type> {
        for attribute in lists.iter().copied().flatten() {
            ty = match self.attribute_name(attribute) {
                "mode" => self.with_mode(ty, attribute)?,
                "vector_size" | "ext_vector_type" => self.with_vector_attribute(ty, attribute)?,
                _ => ty,
            };
        }
        // The specifiers' address space is already in the type that they name.
        self.in_address_space(ty, lists.last().copied().unwrap_or_default())
    }

    fn with_mode(&mut self, ty: Type, mode: &ast::Attribute<'a>) -> Result<Type> {
        let (bits, Some(shape)) = (self.mode_width(mode)?, self.program.integer_shape(ty)) else {
            bail!(self, mode.at, diag::ModeOnNonInteger);
        };
        let is_wanted = |&kind: &IntegerKind| IntegerShape::of(kind) == IntegerShape { bits, ..shape };
        let kind = <IntegerKind as strum::IntoEnumIterator>::iter().skip(1).find(is_wanted);
        Ok(kind.map_or(ty, |kind| Type::integer(kind).with(ty.qualifiers())))
    }

    /// Adds what a function's or a variable's surroundings imply, and checks what suits only some of them.
    pub fn complete_attributes(
        &mut self,
        declared: &Declared<'a>,
        attributes: &mut Attributes<'a>,
    ) -> Result<()> {
        self.refuse_object_in_address_space(declared)?;
        let inherited = self.typedef_alignment(declared.specifiers, &declared.syntax.declarator);
        attributes.alignment = attributes.alignment.max(inherited);
        let (symbol, at) = (&mut attributes.symbol, declared.at);
        let is_function = self.is_function(declared.ty);
        symbol.visibility =
            symbol.visibility.or_else(|| self.surrounding_visibility(self.scopes[declared.home].owner, at));
        if symbol.is_weak_reference && symbol.aliasee.is_none() {
            bail!(self, at, diag::WeakrefWithoutTarget);
        }
        if symbol.cleanup.is_some() && (is_function || !self.is_local_scope(declared.home)) {
            bail!(self, at, diag::CleanupOnNonLocal);
        }
        Ok(())
    }

    /// What a class, a `#pragma GCC visibility` or a namespace gives to a member that is declared at this token.
    fn surrounding_visibility(&self, owner: Owner, at: TokenId) -> Option<Visibility> {
        let namespace = match owner {
            Owner::Record(id) => return self.program[id].symbol.visibility,
            Owner::Function(id) => return self.program[id].symbol.visibility,
            Owner::Namespace(id) => id,
        };
        let from_pragma = self.program.unit.visibility(at).map(|visibility| match visibility {
            PragmaVisibility::Default => Visibility::Default,
            PragmaVisibility::Hidden => Visibility::Hidden,
            PragmaVisibility::Protected => Visibility::Protected,
        });
        let enclosing = std::iter::successors(Some(namespace), |&id| self.program[id].parent);
        let mut bodies = enclosing.flat_map(|id| self.program[id].visibilities.iter().rev());
        bodies
            .find(|(body, _)| (body.start..body.end).contains(&at))
            .map(|&(_, visibility)| visibility)
            .or(from_pragma)
    }

    /// Whether a parameter of type `ty` is `__grid_constant__`.
    pub fn is_grid_constant(&self, parameter: &ast::Parameter<'a>, ty: Type) -> Result<bool> {
        let mut attributes = parameter.specifiers.attributes.iter().chain(parameter.declarator.attributes);
        let Some(attribute) = attributes.find(|it| self.attribute_name(it) == "grid_constant") else {
            return Ok(false);
        };
        if self.context.space != ExecutionSpace::Kernel || !ty.is_const() {
            bail!(self, attribute.at, diag::MisplacedGridConstant);
        }
        Ok(true)
    }

    /// Needs no evaluation, so it can be asked of a template.
    pub fn written_space(&self, lists: &[&'a [ast::Attribute<'a>]]) -> Result<Option<ExecutionSpace>> {
        let mut execution_space = None;
        let mut previous = None;
        for attribute in lists.iter().copied().flatten().filter(|_| self.program.unit.language.is_gpu()) {
            let added = match self.attribute_name(attribute) {
                "host" => ExecutionSpace::Host,
                "device" => ExecutionSpace::Device,
                "global" => ExecutionSpace::Kernel,
                _ => continue,
            };
            execution_space = Some(match execution_space {
                Some(earlier) if earlier != added && [earlier, added].contains(&ExecutionSpace::Kernel) => {
                    let error = self.error(attribute.at, diag::ConflictingExecutionSpaces(added, earlier));
                    return Err(error.with_note(previous.unwrap_or(attribute.at), Note::ConflictingAttribute));
                }
                Some(earlier) if earlier != added => ExecutionSpace::HostDevice,
                _ => added,
            });
            previous = Some(attribute.at);
        }
        Ok(execution_space)
    }

    pub fn attribute_name(&self, attribute: &ast::Attribute<'a>) -> &'a str {
        self.program.attribute_name(attribute.name)
    }

    fn apply_attribute(&mut self, attribute: &ast::Attribute<'a>, to: &mut Attributes<'a>) -> Result<()> {
        match self.attribute_name(attribute) {
            "host" | "global" => {}
            "device" => to.space = to.space.or(Some(MemorySpace::Device)),
            "shared" => self.place_in(MemorySpace::Shared, attribute.at, to)?,
            "constant" => self.place_in(MemorySpace::Constant, attribute.at, to)?,
            "managed" => self.place_in(MemorySpace::Managed, attribute.at, to)?,
            "launch_bounds" => to.function.launch_bounds = Some(self.launch_bounds(attribute)?),
            "maxnreg" => {
                to.function.most_registers = self.positive_numbers(attribute).map(|[count]| Some(count))?
            }
            "reqd_work_group_size" => to.function.required_block = Some(self.positive_numbers(attribute)?),
            "work_group_size_hint" => to.function.hinted_block = Some(self.positive_numbers(attribute)?),
            "vec_type_hint" => to.function.hinted_type = Some(self.hinted_type(attribute)?),
            "cluster_dims" => to.function.cluster = Some(self.positive_numbers(attribute)?),
            "grid_constant" => bail!(self, attribute.at, diag::MisplacedGridConstant),
            "amdgpu_flat_work_group_size" => {
                to.function.amd.threads_per_block = self.amd_range(attribute, 2)?
            }
            "amdgpu_waves_per_eu" => to.function.amd.warps_per_unit = self.amd_range(attribute, 1)?,
            "amdgpu_num_sgpr" => to.function.amd.scalar_registers = self.amd_registers(attribute)?,
            "amdgpu_num_vgpr" => to.function.amd.vector_registers = self.amd_registers(attribute)?,
            "amdgpu_max_num_work_groups" => {
                to.function.amd.blocks_per_grid = self.positive_numbers(attribute)?
            }
            "aligned" => to.alignment = to.alignment.max(self.requested_alignment(attribute)?),
            "no_unique_address" => to.has_no_unique_address = true,
            "packed" => to.is_packed = true,
            // `attributed_type` applies these.
            "address_space" | "mode" | "vector_size" | "ext_vector_type" => {}
            "gnu_inline" => to.function.is_gnu_inline = true,
            "always_inline" => to.function.inlining = Some(Inlining::Always),
            "noinline" => to.function.inlining = Some(Inlining::Never),
            "noreturn" => to.function.never_returns = true,
            "nothrow" => to.function.never_throws = true,
            "constructor" => to.function.runs_at_start = Some(self.priority(attribute)?),
            "destructor" => to.function.runs_at_exit = Some(self.priority(attribute)?),
            "section" => to.symbol.section = Some(self.string_argument(attribute)?),
            "target" if attribute.arguments.len() == 1 => {
                to.symbol.target = Some(self.string_argument(attribute)?)
            }
            "visibility" => to.symbol.visibility = Some(self.visibility(attribute)?),
            "abi_tag" => to.symbol.abi_tags = self.abi_tags(attribute, to.symbol.abi_tags)?,
            "maybe_unused" | "unused" => to.symbol.may_be_unused = true,
            "format" => to.function.format = self.format_attribute(attribute)?,
            "weak" => to.symbol.is_weak = true,
            "used" => to.symbol.is_used = true,
            "chevronc_builtin" => to.symbol.is_builtin = true,
            "returns_twice" => to.function.returns_twice = true,
            "alias" => to.symbol.aliasee = Some(self.string_argument(attribute)?),
            "weakref" if attribute.arguments.is_empty() => to.symbol.is_weak_reference = true,
            "weakref" => {
                (to.symbol.aliasee, to.symbol.is_weak_reference) =
                    (Some(self.string_argument(attribute)?), true)
            }
            "init_priority" => to.symbol.init_priority = Some(self.priority(attribute)?),
            "cleanup" => to.symbol.cleanup = Some(self.cleanup_function(attribute)?),
            name if support(name) == Some(Support::Hint) => {}
            // Such a union is passed as its first member is, so calls that name the union still work.
            "transparent_union" if self.program.unit.is_system(attribute.at) => {}
            // Libraries add it for whatever calls itself clang. Without it, the class is passed as g++ passes it.
            "trivial_abi" if self.program.unit.is_system(attribute.at) => {}
            name if support(name) == Some(Support::Refused) => {
                bail!(self, attribute.at, diag::UnsupportedAttribute(attribute.name))
            }
            _ => self.warn(
                Warning::UnknownAttributes,
                attribute.at,
                WarningText::UnknownAttribute(attribute.name),
            ),
        }
        Ok(())
    }

    /// Only `__device__` goes with another memory space. In CUDA clang ignores `__managed__`, so that clashes with none.
    fn place_in(&self, space: MemorySpace, at: TokenId, to: &mut Attributes<'a>) -> Result<()> {
        let earlier =
            to.space.replace(space).filter(|&earlier| earlier != space && earlier != MemorySpace::Device);
        let Some(earlier) = earlier else { return Ok(()) };
        match self.program.unit.language {
            Language::C | Language::Cxx => Ok(()),
            Language::Cuda if [space, earlier].contains(&MemorySpace::Managed) => Ok(()),
            Language::Cuda | Language::Hip => bail!(self, at, diag::ConflictingMemorySpaces(space, earlier)),
        }
    }

    pub(super) fn integer_argument<T: TryFrom<i128>>(
        &mut self,
        attribute: &ast::Attribute<'a>,
        index: usize,
    ) -> Result<Option<T>> {
        match attribute.arguments.get(index) {
            None => Ok(None),
            Some(ast::Operand::Type(_)) => {
                bail!(self, attribute.at, diag::AttributeTakesNoType(attribute.name))
            }
            Some(ast::Operand::Value(value)) => {
                match T::try_from(self.integer_constant(value, diag::ConstantRole::AttributeArgument)?) {
                    Ok(integer) => Ok(Some(integer)),
                    Err(_) => bail!(self, value.at, diag::AttributeArgumentRange(attribute.name)),
                }
            }
        }
    }

    fn cleanup_function(&mut self, attribute: &ast::Attribute<'a>) -> Result<FunctionId> {
        if let [ast::Operand::Value(ast::Expression { kind: ast::ExpressionKind::Name(name), at, .. })] =
            attribute.arguments
            && let [Entity::Function(function)] = self.lookup_name(name, LookupKind::Anything)?[..]
            && let &[parameter] = self.program.signature(function).parameters
            && self.is_pointer(parameter)
            && !self.program[function].has_this
        {
            return self.use_function(function, *at).map(|()| function);
        }
        bail!(self, attribute.at, diag::InvalidCleanupFunction)
    }

    /// A number or a vector of numbers.
    fn hinted_type(&mut self, attribute: &ast::Attribute<'a>) -> Result<Type> {
        if let &[ast::Operand::Type(id)] = attribute.arguments {
            let ty = self.type_id(id)?.unqualified();
            let element = if let TypeKind::Vector(vector) = self.kind(ty) { vector.element } else { ty };
            if element != Type::BOOL
                && matches!(self.kind(element), TypeKind::Integer(_) | TypeKind::Float(_))
            {
                return Ok(ty);
            }
        }
        bail!(self, attribute.at, diag::AttributeTakesNumberType(attribute.name))
    }

    fn priority(&mut self, attribute: &ast::Attribute<'a>) -> Result<u16> {
        Ok(self.integer_argument(attribute, 0)?.unwrap_or(DEFAULT_CONSTRUCTOR_PRIORITY))
    }

    fn requested_alignment(&mut self, attribute: &ast::Attribute<'a>) -> Result<Option<u32>> {
        if let Some(&ast::Operand::Type(id)) = attribute.arguments.first() {
            let alignments = self.expand_if(id.declarator.is_pack, attribute.at, |sema| {
                sema.written_alignment(id, attribute.at)
            })?;
            return Ok(alignments.into_iter().max());
        }
        if let Some(ast::Operand::Value(value)) = attribute.arguments.first()
            && let ast::ExpressionKind::Expansion(pattern) = value.kind
        {
            let element =
                ast::Attribute { arguments: self.alloc_slice(&[ast::Operand::Value(pattern)]), ..*attribute };
            let alignments = self.expand_if(true, value.at, |sema| sema.requested_alignment(&element))?;
            return Ok(alignments.into_iter().max().flatten());
        }
        match self.integer_argument(attribute, 0)?.unwrap_or(LARGEST_SCALAR_ALIGNMENT) {
            0 => Ok(None),
            alignment if alignment.is_power_of_two() => Ok(Some(alignment)),
            _ => bail!(self, attribute.at, diag::InvalidAlignment),
        }
    }

    /// The first argument, which is a word that names nothing in the program.
    fn word_argument(&self, attribute: &ast::Attribute<'a>) -> &'a str {
        match attribute.arguments {
            [ast::Operand::Value(value), ..] => self.program.unit.spelling(value.at).trim_matches('_'),
            _ => "",
        }
    }

    fn format_attribute(&mut self, attribute: &ast::Attribute<'a>) -> Result<Option<FormatAttribute>> {
        let family = match self.word_argument(attribute) {
            "printf" | "gnu_printf" => FormatFamily::Printf,
            "scanf" | "gnu_scanf" => FormatFamily::Scanf,
            _ => return Ok(None),
        };
        let positions = self.integer_argument(attribute, 1)?.zip(self.integer_argument(attribute, 2)?);
        Ok(positions.map(|(string, first_argument)| FormatAttribute { family, string, first_argument }))
    }

    fn mode_width(&self, attribute: &ast::Attribute<'a>) -> Result<u32> {
        let mode = self.word_argument(attribute);
        Ok(match mode {
            "QI" | "byte" => 8,
            "HI" => 16,
            "SI" => 32,
            "DI" | "word" | "pointer" => 64,
            "TI" => 128,
            _ => bail!(self, attribute.at, diag::UnknownMode(mode.into())),
        })
    }

    fn string_argument(&self, attribute: &ast::Attribute<'a>) -> Result<&'a str> {
        match attribute.arguments {
            [ast::Operand::Value(ast::Expression { kind: ast::ExpressionKind::String(pieces), .. })] => {
                self.string_text(*pieces)
            }
            _ => bail!(self, attribute.at, diag::AttributeTakesOneString(attribute.name)),
        }
    }

    fn abi_tags(&self, attribute: &ast::Attribute<'a>, earlier: &[&'a str]) -> Result<&'a [&'a str]> {
        let mut tags = earlier.to_vec();
        for argument in attribute.arguments {
            let arguments = std::slice::from_ref(argument);
            tags.push(self.string_argument(&ast::Attribute { arguments, ..*attribute })?);
        }
        Ok(self.alloc_slice(&tags))
    }

    fn visibility(&self, attribute: &ast::Attribute<'a>) -> Result<Visibility> {
        match self.string_argument(attribute)? {
            "default" => Ok(Visibility::Default),
            "hidden" | "internal" => Ok(Visibility::Hidden),
            "protected" => Ok(Visibility::Protected),
            other => bail!(self, attribute.at, diag::UnknownVisibility(other.into())),
        }
    }
}

impl FunctionAttributes {
    /// With what another declaration of the function adds.
    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            inlining: other.inlining.or(self.inlining),
            is_gnu_inline: self.is_gnu_inline || other.is_gnu_inline,
            lacks_prototype: self.lacks_prototype || other.lacks_prototype,
            returns_twice: self.returns_twice || other.returns_twice,
            never_returns: self.never_returns || other.never_returns,
            never_throws: self.never_throws || other.never_throws,
            launch_bounds: other.launch_bounds.or(self.launch_bounds),
            most_registers: other.most_registers.or(self.most_registers),
            cluster: other.cluster.or(self.cluster),
            required_block: other.required_block.or(self.required_block),
            hinted_block: other.hinted_block.or(self.hinted_block),
            hinted_type: other.hinted_type.or(self.hinted_type),

            amd: self.amd.merged(other.amd),
            runs_at_start: other.runs_at_start.or(self.runs_at_start),
            format: other.format.or(self.format),
            runs_at_exit: other.runs_at_exit.or(self.runs_at_exit),
        }
    }
}

impl SymbolAttributes<'_> {
    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            label: other.label.or(self.label),
            section: other.section.or(self.section),
            target: other.target.or(self.target),
            visibility: self.visibility.or(other.visibility),
            aliasee: other.aliasee.or(self.aliasee),
            is_weak_reference: self.is_weak_reference || other.is_weak_reference,
            init_priority: other.init_priority.or(self.init_priority),
            cleanup: other.cleanup.or(self.cleanup),
            is_weak: self.is_weak || other.is_weak,
            may_be_unused: self.may_be_unused || other.may_be_unused,
            is_used: self.is_used || other.is_used,
            is_builtin: self.is_builtin || other.is_builtin,
            is_grid_constant: self.is_grid_constant || other.is_grid_constant,
            abi_tags: if self.abi_tags.is_empty() { other.abi_tags } else { self.abi_tags },
        }
    }
}
