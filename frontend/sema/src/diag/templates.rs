//! Errors in templates: their declarations, arguments, deduction, packs and constraints.

use chevronc_diagnostics::errors;

use super::{Amount, Found, ParameterKind};
use crate::prelude::*;

errors! {
    pub(crate) enum TemplateError in Program<'_> {
        InvalidTemplateDeclaration = "a template must declare one class, function, variable or alias";
        TemplateParametersDiffer(name: Key) =
            "template parameters of '{name}' differ from its earlier declaration";
        ValueParameterType(ty: Type) = "a template's value parameter cannot have type '{ty}' before C++20";
        NonStructuralType(ty: Type) =
            "'{ty}' is not a structural type: it has a part that is mutable or not public";
        QualifierNotClassTemplate = "the qualifier of this declaration does not name a class template";
        TemplateArgumentCount(amount: Amount, template: TemplateId) =
            "too {amount} template arguments for '{template}'";
        TemplateArgumentKind(position: usize, template: TemplateId, expected: ParameterKind) =
            "template argument {position} of '{template}' must be {expected}";
        InvalidValueArgument =
            "a template argument must be an integer, or the address of a function, a member or a whole variable";
        UndeducedParameter(name: Option<Symbol>) = "couldn't infer template argument '{name}'";
        DeducedValueOutOfRange(ty: Type) = "a deduced template argument does not fit in '{ty}'";
        AutoWithoutInitializer = "a declaration with 'auto' requires an initializer with one value";
        AutoDeduction(ty: Type, found: Found) = "cannot deduce '{ty}' from {found}";
        AliasDeduction(template: TemplateId) = "cannot deduce the template arguments of '{template}'";
        ClassDeduction(template: TemplateId) = "cannot deduce the template arguments of '{template}'",
            help "write them out";
        AmbiguousClassDeduction(template: TemplateId) =
            "ambiguous deduction of the template arguments of '{template}'",
            help "write them out";
        SpecializationWithoutHead = "a template specialization must begin with 'template <>'";
        SpecializationOfNonTemplate(name: Key) = "no template named '{name}' to specialize";
        NotAnInstance = "this class is not an instance of a template";
        PartialFunctionSpecialization =
            "function template partial specialization is not allowed; write an overload";
        AmbiguousPartialSpecialization(template: TemplateId, arguments: String) =
            "ambiguous partial specializations of '{template}{arguments}'";
        LateClassSpecialization(class: RecordId) = "explicit specialization of '{class}' after instantiation";
        LateFunctionSpecialization(function: FunctionId) =
            "explicit specialization of '{function}' after instantiation";
        LateVariableSpecialization(name: Key) = "explicit specialization of '{name}' after instantiation";
        NoMatchingFunctionTemplate(name: Key) = "no function template '{name}' matches this declaration";
        AmbiguousFunctionTemplate(name: Key) =
            "more than one function template '{name}' matches this declaration";
        NoMatchingVariableTemplate(name: Key) = "no variable template '{name}' matches this declaration";
        MisplacedExpansion = "a pack cannot be expanded here";
        ExpansionWithoutPack = "pack expansion does not contain any unexpanded parameter packs";
        UnexpandedPack(name: TokenId) = "parameter pack '{name}' must be expanded with '...'";
        PackLengthMismatch = "pack expansion contains parameter packs that have different lengths";
        NotAPack(name: Symbol) = "'{name}' does not refer to the name of a parameter pack";
        EmptyFold(operator: BinaryOperator) =
            "a fold of an empty pack over '{operator}' needs an initial value";
        ConceptWithoutHead = "a concept must follow 'template <...>'";
        NotAConcept(name: TokenId) = "'{name}' is not a concept";
        NonBooleanConstraint(ty: Type) = "a constraint must be 'bool', not '{ty}'";
        UnsatisfiedRequiresClause = "the template's requires-clause is not satisfied";
        UnsatisfiedTypeConstraint(ty: Type, concept: TemplateId) =
            "'{ty}' does not satisfy the constraint '{concept}'";
        SubstitutionFailure = "this is not valid with these template arguments";
        DependentValue = "a template parameter is used where its value must already be known";
    }
}
