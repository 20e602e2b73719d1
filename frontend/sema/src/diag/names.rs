//! Errors of name look-up and of access control.

use chevronc_diagnostics::errors;

use super::{Correction, SearchedScope};
use crate::prelude::*;

errors! {
    pub(crate) enum NameError in Program<'_> {
        UndeclaredIdentifier(name: Key, hint: Option<Correction>) =
            "use of undeclared identifier '{name}'{hint}";
        UnknownTypeName(name: Key) = "unknown type name '{name}'";
        NoSuchMember(name: Key, scope: SearchedScope, hint: Option<Correction>) =
            "no member named '{name}' in {scope}{hint}";
        ExpectedName = "expected a name";
        ExpectedTypeName = "expected a type's name";
        AmbiguousName(name: Key) = "reference to '{name}' is ambiguous";
        NameInSeveralBases(name: Key) = "reference to '{name}' is ambiguous: several bases declare it";
        QualifierWithoutMembers(ty: Type) =
            "type '{ty}' cannot be used prior to '::' because it has no members";
        NotAValue(name: TokenId) = "'{name}' does not refer to a value";
        NotAType(name: TokenId) = "'{name}' does not name a type";
        NotATemplate(name: TokenId) = "'{name}' is not a template";
        MissingTemplateArguments(name: TokenId) = "use of '{name}' requires template arguments";
        MissingClassTemplateArguments(name: TokenId) = "use of template '{name}' requires template arguments";
        InaccessibleMember(name: TokenId, access: Access, class: RecordId) =
            "'{name}' is a {access} member of '{class}'";
        MemberOfInaccessibleBase(name: Key, base: RecordId, derived: Type) =
            "'{name}' is a member of '{base}', which is an inaccessible base of '{derived}'";
        ProtectedMemberOfOtherClass(name: TokenId, class: RecordId) =
            "'{name}' is a protected member of '{class}'";
        NonPublicMember(name: Key, class: RecordId) = "'{name}' is not a public member of '{class}'";
    }
}
