//! Operators and their spellings. The typed tree uses these too.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Complement,
    Not,
    Dereference,
    AddressOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArithmeticOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicalOperator {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    Arithmetic(ArithmeticOperator),
    Compare(Comparison),
    /// `<=>`
    ThreeWay,
    Logical(LogicalOperator),
    Assign,
    CompoundAssign(ArithmeticOperator),
    Comma,
    /// `.*`
    DotStar,
    /// `->*`
    ArrowStar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Increment,
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fixity {
    Prefix,
    Postfix,
}

/// What may follow the keyword `operator`. `+`, `-`, `*` and `&` are `Binary` whatever their arity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Binary(BinaryOperator),
    Step(Step),
    Complement,
    Not,
    Call,
    Index,
    Arrow,
    New,
    NewArray,
    Delete,
    DeleteArray,
}

impl UnaryOperator {
    pub fn overloaded_by(self) -> Operator {
        let arithmetic = |operator| Operator::Binary(BinaryOperator::Arithmetic(operator));
        match self {
            Self::Plus => arithmetic(ArithmeticOperator::Add),
            Self::Minus => arithmetic(ArithmeticOperator::Subtract),
            Self::Dereference => arithmetic(ArithmeticOperator::Multiply),
            Self::AddressOf => arithmetic(ArithmeticOperator::And),
            Self::Complement => Operator::Complement,
            Self::Not => Operator::Not,
        }
    }
}

impl ArithmeticOperator {
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn takes_floats(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    fn compound_spelling(self) -> &'static str {
        match self {
            Self::Add => "+=",
            Self::Subtract => "-=",
            Self::Multiply => "*=",
            Self::Divide => "/=",
            Self::Remainder => "%=",
            Self::ShiftLeft => "<<=",
            Self::ShiftRight => ">>=",
            Self::And => "&=",
            Self::Or => "|=",
            Self::Xor => "^=",
        }
    }
}

impl BinaryOperator {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Arithmetic(operator) => operator.compound_spelling().trim_end_matches('='),
            Self::CompoundAssign(operator) => operator.compound_spelling(),
            Self::Compare(Comparison::Equal) => "==",
            Self::Compare(Comparison::NotEqual) => "!=",
            Self::Compare(Comparison::Less) => "<",
            Self::Compare(Comparison::LessEqual) => "<=",
            Self::Compare(Comparison::Greater) => ">",
            Self::Compare(Comparison::GreaterEqual) => ">=",
            Self::Logical(LogicalOperator::And) => "&&",
            Self::Logical(LogicalOperator::Or) => "||",
            Self::ThreeWay => "<=>",
            Self::Assign => "=",
            Self::Comma => ",",
            Self::DotStar => ".*",
            Self::ArrowStar => "->*",
        }
    }
}

impl Operator {
    /// The text after `operator`, with a space where one is needed.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Binary(operator) => operator.spelling(),
            Self::Step(Step::Increment) => "++",
            Self::Step(Step::Decrement) => "--",
            Self::Complement => "~",
            Self::Not => "!",
            Self::Call => "()",
            Self::Index => "[]",
            Self::Arrow => "->",
            Self::New => " new",
            Self::NewArray => " new[]",
            Self::Delete => " delete",
            Self::DeleteArray => " delete[]",
        }
    }
}
