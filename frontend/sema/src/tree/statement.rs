//! Typed statements. A range-based `for` is an ordinary one here, and `if constexpr` is its chosen branch.

use super::{FieldId, Operand, Symbol, TokenId, Type, VariableId};

#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub at: TokenId,
}

/// The statements of one scope.
pub type Block<'a> = &'a [Statement<'a>];

#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'a> {
    Block(Block<'a>),
    /// Evaluated and discarded. It may be of any category, and a glvalue is not read.
    Expression(Operand<'a>),
    /// Defines a local variable, automatic or static, and runs its initialiser.
    Declare(VariableId),
    /// In a constructor, before the fields: a prvalue initialises the base at this position. A base with no
    /// such statement is left as it is. Virtual bases are numbered after the direct ones, and are
    /// initialised first, in a complete object only.
    InitializeBase(u32, Operand<'a>),
    /// In a constructor. The object is `*this`, or an anonymous struct or union within it.
    InitializeField {
        object: Operand<'a>,
        field: FieldId,
        value: Operand<'a>,
    },
    /// A delegating constructor's initialiser: a prvalue that initialises `*this`.
    Delegate(Operand<'a>),
    If(&'a If<'a>),
    While(&'a Loop<'a>),
    DoWhile(&'a Loop<'a>),
    For(&'a Loop<'a>),
    Switch(&'a Switch<'a>),
    /// Marks a place in the innermost switch, usually directly in its body. The range is inclusive.
    Case {
        first: i128,
        last: i128,
    },
    Default,
    Label(Label),
    Goto(Label),
    Break,
    Continue,
    /// The value may be `void`.
    Return(Option<Operand<'a>>),
    Try(Block<'a>, &'a [Handler<'a>]),
    Asm(&'a Asm<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Named(Symbol),
    /// One that `__label__` declares, and where.
    Local(Symbol, TokenId),
    /// Where every computed `goto` of the function goes first.
    Dispatch,
}

#[derive(Clone, Copy, Debug)]
pub struct Asm<'a> {
    pub template: &'a [AsmPiece<'a>],
    pub is_volatile: bool,
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    /// Registers, `cc` and `memory`.
    pub clobbers: &'a [&'a str],
}

#[derive(Clone, Copy, Debug)]
pub enum AsmPiece<'a> {
    Text(&'a str),
    /// The inputs are numbered after the outputs. `%k0` has a modifier.
    Operand {
        position: usize,
        modifier: Option<char>,
    },
    /// `%=`
    UniqueNumber,
}

#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    /// GCC's letters for where it may be, without an output's `=` or `+`.
    pub constraint: &'a str,
    pub place: AsmPlace<'a>,
    /// An output with `+`, which is read as well.
    pub is_updated: bool,
    /// An lvalue for an output, and any glvalue for an input in memory. Otherwise a prvalue.
    pub value: Operand<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsmPlace<'a> {
    /// The constraint says where it goes.
    Constrained,
    /// It stays where it is, and the assembly gets its address.
    InMemory,
    /// From `register int x asm("rdi")`.
    InRegister(&'a str),
    /// An input that starts in the place of this output.
    Tied(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Handler<'a> {
    /// Unqualified, and not a reference. Absent for `catch (...)`.
    pub ty: Option<Type>,
    /// It starts by declaring the handler's variable, if there is one.
    pub body: Block<'a>,
    /// Initialising that variable may throw, which ends the program.
    pub copy_can_throw: bool,
}

/// The head of an `if`, a loop or a `switch`: what it declares, then what it tests.
#[derive(Clone, Copy, Debug)]
pub struct Condition<'a> {
    pub declarations: Block<'a>,
    /// A `bool`, or a switch's promoted integer.
    pub value: Operand<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct If<'a> {
    pub condition: Condition<'a>,
    pub then: Block<'a>,
    pub otherwise: Option<Block<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Loop<'a> {
    /// Runs once. Only a `for` has a setup and a step, or may lack a condition.
    pub setup: Block<'a>,
    pub condition: Option<Condition<'a>>,
    pub step: Option<Operand<'a>>,
    pub body: Block<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Switch<'a> {
    pub condition: Condition<'a>,
    pub body: Block<'a>,
}
