//! GCC's and clang's built-in functions.

/// The answer of `__has_builtin`.
pub fn is_builtin(name: &str) -> bool {
    matches!(name, "__builtin_offsetof" | "__builtin_types_compatible_p" | "__builtin_va_arg")
}
