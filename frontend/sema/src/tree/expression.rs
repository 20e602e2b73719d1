//! Typed expressions.
//!
//! A glvalue denotes an object and a prvalue initialises one, as in C++17. Reading an object is always
//! an explicit [`Conversion::Load`]. So wherever a glvalue initialises something (an argument, a result,
//! a variable or a field), that something is a reference, and is bound to it.
//!
//! Destruction is implicit: a variable, a temporary or a discarded prvalue whose class has a destructor is
//! destroyed when its life ends.

use super::{
    ArithmeticOperator, Comparison, FieldId, Fixity, FloatBits, FunctionId, LogicalOperator, Statement, Step,
    TokenId, Type, VariableId,
};

#[derive(Clone, Copy, Debug)]
pub struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    /// Never a reference.
    pub ty: Type,
    pub category: Category,
    pub at: TokenId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Lvalue,
    Xvalue,
    Prvalue,
}

pub type Operand<'a> = &'a Expression<'a>;

#[derive(Clone, Copy, Debug)]
pub enum ExpressionKind<'a> {
    // Objects and functions.
    /// For a reference, what it refers to.
    Variable(VariableId),
    Function(FunctionId),
    /// The bytes in memory, terminator included. As a prvalue it initialises an array of characters,
    /// which may be longer (the rest is zero) or, in C, lack room for the terminator.
    String(&'a [u8]),
    /// The object is a glvalue. For a reference field, what it refers to.
    Field(Operand<'a>, FieldId),
    /// `pointer[index]`. The pointer is a [`Conversion::Decay`] when an array is indexed.
    Index(Operand<'a>, Operand<'a>),
    Dereference(Operand<'a>),
    /// Gives a prvalue a place to live.
    Temporary(Operand<'a>, Lifetime),
    /// In the initialiser of a handler's variable: what was thrown, as the handler's type. A thrown
    /// pointer is a prvalue, and anything else an lvalue.
    CaughtException,
    /// The `std::type_info` of a type, or of the dynamic type of a polymorphic glvalue.
    TypeInfo(Type),
    DynamicTypeInfo(Operand<'a>),

    // Scalars.
    /// Of `bool`, an integer type or an enumeration, already wrapped to it.
    Integer(i128),
    Float(FloatBits),
    This,
    AddressOf(Operand<'a>),
    /// `&Class::field`
    FieldPointer(FieldId),
    /// `&Class::method`
    MethodPointer(FunctionId),
    /// `object.*pointer`, where the object is a glvalue.
    FieldThroughPointer(Operand<'a>, Operand<'a>),
    Convert(Conversion, Operand<'a>),
    Negate(Operand<'a>),
    /// `~` of an integer, or `!` of a `bool`.
    Not(Operand<'a>),
    /// Both operands have the expression's type, but for a shift's count.
    Arithmetic(ArithmeticOperator, Operand<'a>, Operand<'a>),
    /// `pointer + count`, or minus. `void` and functions have a stride of one.
    Offset(Step, Operand<'a>, Operand<'a>),
    PointerDifference(Operand<'a>, Operand<'a>),
    /// The operands have one type, and the result is `bool` (C's `int` is a conversion of it).
    Compare(Comparison, Operand<'a>, Operand<'a>),
    /// All `bool`.
    Logical(LogicalOperator, Operand<'a>, Operand<'a>),

    /// `Negate`, `Not`, `Arithmetic` and `Aggregate` also take vectors, and work on each element.
    Vector(&'a VectorOperation<'a>, &'a [Operand<'a>]),

    // Updates. Each denotes its target in C++, and is the stored value in C; see the category.
    /// A copy of the bytes, for a record. The value is evaluated before the target.
    Assign(Operand<'a>, Operand<'a>),
    CompoundAssign(&'a CompoundAssign<'a>),
    /// Of an integer, a float or a pointer.
    Step(Step, Fixity, Operand<'a>),

    // Control.
    /// The arms have the expression's type and category.
    Conditional(Operand<'a>, Operand<'a>, Operand<'a>),
    /// The first operand is evaluated and discarded.
    Comma(Operand<'a>, Operand<'a>),
    /// Two ways to one value, of which only the first suits a constant expression.
    ByEvaluation {
        at_compile_time: Operand<'a>,
        at_run_time: Operand<'a>,
    },
    /// Initialises a hidden scalar or reference, so that the rest of the full expression can use a value twice.
    Keep(VariableId),
    Call(&'a Call<'a>),
    Launch(&'a Launch<'a>),
    /// The operand initialises the exception. With none, the one being handled is thrown again. As an
    /// arm of a conditional it has the other arm's type and category.
    Throw(Option<Operand<'a>>),
    /// GNU's `({ statements; result; })`, a scope of its own.
    Statements(&'a [Statement<'a>], Option<Operand<'a>>),
    /// The `va_list` operands are pointers to `__va_list_tag`.
    VaStart(Operand<'a>),
    VaArg(Operand<'a>),
    VaCopy {
        to: Operand<'a>,
        from: Operand<'a>,
    },
    VaEnd(Operand<'a>),

    // Prvalues that only make sense with an object to initialise.
    /// All zero, of any type: a null pointer too.
    Zero,
    /// The object is left as it is.
    Uninitialized,
    Aggregate(&'a Aggregate<'a>),
    Construct(&'a Construct<'a>),
    /// A default member initialiser within an aggregate: its `this` is the nearest enclosing aggregate.
    DefaultMember(Operand<'a>),
    New(&'a New<'a>),
    Delete(&'a Delete<'a>),
}

/// Its operands are prvalues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorOperation<'a> {
    /// One scalar in every element.
    Splat,
    /// Each element, converted.
    Convert,
    /// The same bits: from a vector, to one, or both.
    Bitcast,
    /// Yields integers: -1 where the comparison holds, and 0 elsewhere.
    Compare(Comparison),
    /// Takes an element of the second operand wherever the integer in the first is not zero, and else of the third.
    Select,
    /// Picks elements from the first operand followed by the second, which need not be there.
    Shuffle(&'a [u32]),
    /// Picks an element of the first operand for each index in the second, which counts modulo the length.
    DynamicShuffle,
    SquareRoot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    FullExpression,
    /// A compound literal in C, or a temporary that a local reference is bound to.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// From a glvalue to its value. Of a record or an array, a copy of its bytes.
    Load,
    /// From an array to a pointer to its first element, or from a function to its address.
    Decay,
    /// Only qualifiers or the category change.
    Identity,
    /// Between `bool`, integers, enumerations and floats.
    Arithmetic,
    /// Between pointer types.
    Pointer,
    /// To a direct base, or back from one: of a glvalue, or of a pointer, which stays null if it is.
    ToBase,
    ToDerived,
    /// Of a pointer to member, between a class and any of its bases.
    MemberPointer,
    /// `dynamic_cast` of a pointer to a polymorphic class. Of a glvalue, it throws if it fails.
    Dynamic,
    PointerToBool,
    PointerToInteger,
    IntegerToPointer,
    /// A glvalue seen as one of another type.
    Reinterpret,
    /// The same for `__builtin_bit_cast`, which loads it at once. A constant expression may do that.
    Bits,
    /// To `void`. The operand may be of any category, and a glvalue is not read.
    Discard,
}

/// `target op= value`: the target's value is converted to `computation`, combined, and converted back.
#[derive(Clone, Copy, Debug)]
pub struct CompoundAssign<'a> {
    pub operator: ArithmeticOperator,
    pub target: Operand<'a>,
    /// Of type `computation`, but for a shift's count and a pointer's offset.
    pub value: Operand<'a>,
    pub computation: Type,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee<'a> {
    /// The call names the function.
    Direct(FunctionId),
    /// The object is a glvalue of the function's own class.
    Method(FunctionId, Operand<'a>),
    /// The object is a glvalue of the class that declares the function, which may be a destructor.
    Virtual(FunctionId, Operand<'a>),
    /// `(object.*pointer)(...)`
    MethodPointer(Operand<'a>, Operand<'a>),
    /// A pointer to a function.
    Indirect(Operand<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub callee: Callee<'a>,
    /// Converted, with defaults filled in and variadic ones promoted.
    pub arguments: &'a [Operand<'a>],
    pub order: Order,
}

impl<'a> Call<'a> {
    pub fn new(callee: Callee<'a>, arguments: &'a [Operand<'a>]) -> Self {
        Self { callee, arguments, order: Order::LeftToRight }
    }
}

/// The order in which a call evaluates its object and its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    LeftToRight,
    /// That of an assignment, which an overloaded operator keeps when it is written as one.
    RightToLeft,
}

#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    /// The call that pushes the configuration. Unless it returns zero, the rest is skipped.
    pub configure: Operand<'a>,
    pub call: Call<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Aggregate<'a> {
    /// One for each base of a class, or none if all are zero. They come before the fields.
    pub bases: &'a [Operand<'a>],
    /// Elements or fields by position, in order. A union has at most one.
    pub parts: &'a [(u64, Operand<'a>)],
    /// What initialises each element of an array that `parts` leaves out. With none, and for the fields
    /// of a record, what is left out is zero.
    pub filler: Option<Operand<'a>>,
    /// It is written with parentheses, which extend the life of no temporary.
    pub is_parenthesized: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Construct<'a> {
    pub constructor: FunctionId,
    pub arguments: &'a [Operand<'a>],
    /// Value-initialisation clears the object before an implicit constructor runs.
    pub clears_first: bool,
}

/// Its type is a pointer to the object, or to an array's first element.
#[derive(Clone, Copy, Debug)]
pub struct New<'a> {
    /// Called with the size in bytes, then `placement`.
    pub allocator: FunctionId,
    pub placement: &'a [Operand<'a>],
    /// Called with the memory if the initialiser throws, then `placement`. With none, it is a usual one.
    pub deallocator: Option<FunctionId>,
    /// The array's length is stored before it.
    pub has_cookie: bool,
    /// For an array, its length as a `size_t`.
    pub length: Option<Operand<'a>>,
    /// Initialises the object. For an array it is `Uninitialized`, `Zero`, or an `Aggregate` whose type
    /// is an array of unknown extent.
    pub initializer: Operand<'a>,
}

/// Destroys what `pointer` points to and frees it, unless it is null. A virtual destructor does both.
#[derive(Clone, Copy, Debug)]
pub struct Delete<'a> {
    /// A usual one: after the memory it may take the size, the alignment or both.
    pub deallocator: FunctionId,
    pub pointer: Operand<'a>,
    pub is_array: bool,
    pub has_cookie: bool,
    /// `::delete`, which does not leave the freeing to a virtual destructor.
    pub is_global: bool,
}

impl Expression<'_> {
    pub fn is_glvalue(&self) -> bool {
        self.category != Category::Prvalue
    }
}
