//! What the language has, as `__has_feature`, `__has_attribute` and the `__cpp_` macros tell it.
//!
//! Libraries choose their code by these answers, so a name is listed only if chevronc implements it.

use super::Options;
use crate::attributes;
use crate::builtins::traits::Trait;
use crate::unit::Standard;

const STANDARD_ATTRIBUTES: &[(&str, u32)] = &[
    ("carries_dependency", 200809),
    ("deprecated", 201309),
    ("fallthrough", 201603),
    ("likely", 201803),
    ("maybe_unused", 201603),
    ("no_unique_address", 201803),
    ("nodiscard", 201907),
    ("noreturn", 200809),
    ("unlikely", 201803),
];

const COMMON_FEATURES: &str = "attribute_deprecated_with_message enumerator_attributes tls";
/// The traits that clang had before `__has_builtin` could ask for one.
const TRAIT_FEATURES: &str = "has_nothrow_assign has_nothrow_constructor has_nothrow_copy has_trivial_assign \
    has_trivial_constructor has_trivial_copy has_trivial_destructor has_virtual_destructor is_abstract is_base_of \
    is_class is_constructible is_convertible_to is_empty is_enum is_final is_literal is_pod is_polymorphic \
    is_standard_layout is_trivial is_trivially_assignable is_trivially_constructible is_trivially_copyable is_union";
/// C++ has these as extensions.
const C11_FEATURES: &str = "c_alignas c_alignof c_generic_selections c_static_assert c_thread_local";
const CXX11_FEATURES: &str = "cxx_access_control_sfinae cxx_alias_templates cxx_alignas cxx_alignof cxx_atomic \
    cxx_attributes cxx_auto_type cxx_constexpr cxx_decltype cxx_decltype_incomplete_return_types \
    cxx_default_function_template_args cxx_defaulted_functions cxx_delegating_constructors cxx_deleted_functions \
    cxx_explicit_conversions cxx_generalized_initializers cxx_implicit_moves cxx_inheriting_constructors \
    cxx_inline_namespaces cxx_lambdas cxx_local_type_template_args cxx_noexcept cxx_nonstatic_member_init \
    cxx_nullptr cxx_override_control cxx_range_for cxx_raw_string_literals cxx_reference_qualified_functions \
    cxx_rvalue_references cxx_static_assert cxx_strong_enums cxx_thread_local cxx_trailing_return \
    cxx_unicode_literals cxx_unrestricted_unions cxx_user_literals cxx_variadic_templates";
/// C++11 has these as extensions.
const CXX14_FEATURES: &str = "cxx_aggregate_nsdmi cxx_binary_literals cxx_contextual_conversions cxx_decltype_auto \
    cxx_generic_lambdas cxx_init_captures cxx_relaxed_constexpr cxx_return_type_deduction cxx_variable_templates";

/// The `__cpp_` macros that each edition of C++ adds or raises, in the form of [`super::predefined`]'s tables.
const CXX_MACROS: &[(u32, &str)] = &[
    (
        2011,
        "alias_templates 200704L; attributes 200809L; constexpr 200704; constexpr_in_decltype 201711L;
        decltype 200707L; delegating_constructors 200604L; inheriting_constructors 201511L;
        initializer_lists 200806L; lambdas 200907L; nsdmi 200809L; range_based_for 200907; raw_strings 200710L;
        ref_qualifiers 200710L; rvalue_references 200610L; static_assert 200410L; threadsafe_static_init 200806L;
        unicode_characters 200704L; unicode_literals 200710L; user_defined_literals 200809L;
        variadic_templates 200704L",
    ),
    (
        2014,
        "aggregate_nsdmi 201304L; binary_literals 201304L; constexpr 201304L; decltype_auto 201304L;
        digit_separators 201309L; generic_lambdas 201304L; init_captures 201304L; return_type_deduction 201304L;
        sized_deallocation 201309L; variable_templates 201304L",
    ),
    (
        2017,
        "aggregate_bases 201603L; aligned_new 201606L; capture_star_this 201603L; constexpr 201603L;
        deduction_guides 201703L; enumerator_attributes 201411L; fold_expressions 201603L;
        guaranteed_copy_elision 201606L; hex_float 201603L; if_constexpr 201606L; inline_variables 201606L;
        namespace_attributes 201411L; nested_namespace_definitions 201411L; noexcept_function_type 201510L;
        nontype_template_args 201411L; nontype_template_parameter_auto 201606L; range_based_for 201603L;
        static_assert 201411L; structured_bindings 201606L; template_auto 201606L; template_template_args 201611L;
        variadic_using 201611L",
    ),
    (
        2020,
        "aggregate_paren_init 201902L; char8_t 201811L; concepts 202002; conditional_explicit 201806L;
        consteval 201811L; constexpr 202002L; constexpr_dynamic_alloc 201907L; constinit 201907L;
        designated_initializers 201707L; generic_lambdas 201707L; impl_destroying_delete 201806L;
        impl_three_way_comparison 201907L;
        init_captures 201803L; using_enum 201907L",
    ),
];

/// `__has_feature` asks what the chosen edition has, and `__has_extension` what is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Support {
    Standard,
    Accepted,
}

pub(super) fn has_feature(name: &str, support: Support, standard: Standard, options: &Options) -> bool {
    let name = bare(name);
    let is_since = |year| support == Support::Accepted || standard.year() >= year;
    match name {
        _ if lists(COMMON_FEATURES, name) => true,
        _ if lists(C11_FEATURES, name) => is_since(if standard.is_cxx() { u32::MAX } else { 2011 }),
        _ if !standard.is_cxx() => false,
        _ if lists(TRAIT_FEATURES, name) => Trait::named(&format!("__{name}")).is_some(),
        "cxx_exceptions" => options.has_exceptions,
        "cxx_rtti" => options.has_rtti,
        _ => lists(CXX11_FEATURES, name) || lists(CXX14_FEATURES, name) && is_since(2014),
    }
}

pub(super) fn has_gnu_attribute(name: &str) -> bool {
    attributes::support(name).is_some_and(|support| support != attributes::Support::Refused)
}

/// The date of the attribute's latest form, 1 for a vendor's, or 0.
pub(super) fn standard_attribute(name: &str) -> u32 {
    match name.split_once("::").map(|(scope, name)| (bare(scope.trim()), bare(name.trim()))) {
        Some(("gnu", name)) => has_gnu_attribute(name).into(),
        Some(("clang", name)) => (name == "fallthrough").into(),
        Some(_) => 0,
        None => STANDARD_ATTRIBUTES.iter().find(|entry| entry.0 == bare(name)).map_or(0, |entry| entry.1),
    }
}

/// Each name without its `__cpp_`, and its value. A later entry replaces an earlier one.
pub(super) fn cxx_macros(standard: Standard) -> impl Iterator<Item = (&'static str, &'static str)> {
    let tables = CXX_MACROS.iter().filter(move |(year, _)| *year <= standard.year());
    tables.flat_map(|(_, table)| table.split(';')).filter_map(|entry| entry.trim_ascii().split_once(' '))
}

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// `__name__` means `name`.
fn bare(word: &str) -> &str {
    word.strip_prefix("__").and_then(|word| word.strip_suffix("__")).unwrap_or(word)
}
