//! The keywords, their spellings, and the languages that reserve each spelling.

use crate::unit::Standard;

#[derive(Clone, Copy)]
enum Reserved {
    Always,
    InC,
    InCxx,
    InCxx20,
    /// In C++, and in C since C23.
    InCxxAndC23,
}

impl Reserved {
    fn holds_in(self, standard: Standard) -> bool {
        match self {
            Self::Always => true,
            Self::InC => !standard.is_cxx(),
            Self::InCxx => standard.is_cxx(),
            Self::InCxx20 => standard.is_cxx() && standard.year() >= 2020,
            Self::InCxxAndC23 => standard.is_cxx() || standard.year() >= 2023,
        }
    }
}

/// Each keyword has a usual spelling, then any that every language reserves for it.
macro_rules! keywords {
    ($($keyword:ident $reserved:ident $spelling:literal $($alternative:literal)*,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Keyword {
            $(#[doc = $spelling] $keyword,)*
        }

        impl Keyword {
            /// The usual spelling.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$keyword => $spelling,)*
                }
            }
        }

        const SPELLINGS: &[(&str, Keyword, Reserved)] = &[$(
            ($spelling, Keyword::$keyword, Reserved::$reserved),
            $(($alternative, Keyword::$keyword, Reserved::Always),)*
        )*];
    };
}

keywords! {
    Alignas InCxxAndC23 "alignas" "_Alignas",
    Alignof InCxxAndC23 "alignof" "_Alignof" "__alignof" "__alignof__",
    Asm Always "asm" "__asm" "__asm__",
    Atomic Always "_Atomic",
    Attribute Always "__attribute__" "__attribute",
    Auto Always "auto",
    AutoType Always "__auto_type",
    Bfloat16 Always "__bf16",
    BitInt Always "_BitInt" "_ExtInt",
    Bool InCxxAndC23 "bool" "_Bool",
    Break Always "break",
    BuiltinConvertVector Always "__builtin_convertvector",
    BuiltinOffsetof Always "__builtin_offsetof",
    BuiltinTypesCompatible Always "__builtin_types_compatible_p",
    BuiltinVaArg Always "__builtin_va_arg",
    Case Always "case",
    Catch InCxx "catch",
    Char Always "char",
    Char8 InCxx20 "char8_t",
    Char16 InCxx "char16_t",
    Char32 InCxx "char32_t",
    Class InCxx "class",
    CoAwait InCxx20 "co_await",
    CoReturn InCxx20 "co_return",
    CoYield InCxx20 "co_yield",
    Complex Always "_Complex" "__complex" "__complex__",
    Concept InCxx20 "concept",
    Const Always "const" "__const" "__const__",
    ConstCast InCxx "const_cast",
    Consteval InCxx20 "consteval",
    Constexpr InCxxAndC23 "constexpr",
    Constinit InCxx20 "constinit",
    Continue Always "continue",
    Declspec Always "__declspec",
    Decltype InCxx "decltype" "__decltype",
    Default Always "default",
    Delete InCxx "delete",
    Do Always "do",
    Double Always "double",
    DynamicCast InCxx "dynamic_cast",
    Else Always "else",
    Enum Always "enum",
    Explicit InCxx "explicit",
    Export InCxx "export",
    Extension Always "__extension__",
    Extern Always "extern",
    False InCxxAndC23 "false",
    Float Always "float",
    Float16 Always "_Float16" "__fp16",
    Float128 Always "__float128",
    For Always "for",
    Friend InCxx "friend",
    Generic Always "_Generic",
    Goto Always "goto",
    If Always "if",
    Imag Always "__imag__" "__imag",
    Inline Always "inline" "__inline" "__inline__",
    Int Always "int",
    Int128 Always "__int128",
    Label Always "__label__",
    Long Always "long",
    Mutable InCxx "mutable",
    Namespace InCxx "namespace",
    New InCxx "new",
    Noexcept InCxx "noexcept",
    Noreturn Always "_Noreturn",
    Null InCxx "__null",
    Nullptr InCxxAndC23 "nullptr",
    Operator InCxx "operator",
    Private InCxx "private",
    Protected InCxx "protected",
    Public InCxx "public",
    Real Always "__real__" "__real",
    Register Always "register",
    ReinterpretCast InCxx "reinterpret_cast",
    Requires InCxx20 "requires",
    Restrict InC "restrict" "__restrict" "__restrict__",
    Return Always "return",
    Short Always "short",
    Signed Always "signed" "__signed" "__signed__",
    Sizeof Always "sizeof",
    Static Always "static",
    StaticAssert InCxxAndC23 "static_assert" "_Static_assert",
    StaticCast InCxx "static_cast",
    Struct Always "struct",
    Switch Always "switch",
    Template InCxx "template",
    This InCxx "this",
    ThreadLocal InCxxAndC23 "thread_local" "_Thread_local" "__thread",
    Throw InCxx "throw",
    True InCxxAndC23 "true",
    Try InCxx "try",
    Typedef Always "typedef",
    Typeid InCxx "typeid",
    Typename InCxx "typename",
    Typeof Always "typeof" "__typeof" "__typeof__",
    Union Always "union",
    Unsigned Always "unsigned",
    Using InCxx "using",
    Virtual InCxx "virtual",
    Void Always "void",
    Volatile Always "volatile" "__volatile" "__volatile__",
    Wchar InCxx "wchar_t",
    While Always "while",
}

impl Keyword {
    /// Every spelling that `standard` reserves, with its keyword.
    pub fn spellings(standard: Standard) -> impl Iterator<Item = (&'static str, Self)> {
        let reserved = SPELLINGS.iter().filter(move |(_, _, reserved)| reserved.holds_in(standard));
        reserved.map(|&(spelling, keyword, _)| (spelling, keyword))
    }
}
