//! Statements. Each is taken from the parser only when those before it have been analysed.

mod asm;
mod control;
mod exception;
mod exception_list;
mod function_try;
mod jump;
mod label;
mod range_for;

use std::collections::BTreeMap;

use self::jump::{Barrier, JumpPoint};
use self::label::Labels;
use crate::declarations::Head;
pub(crate) use asm::is_host_register;

use crate::prelude::*;

/// What is known about the function body being analysed.
#[derive(Default)]
pub(crate) struct BodyState<'a> {
    /// The finished statements of every open block, outermost first.
    statements: Vec<Statement<'a>>,
    labels: Labels<'a>,
    /// The innermost declaration in scope that a jump may not skip.
    barrier: Option<&'a Barrier<'a>>,
    /// The innermost `try` block or handler, which no jump may enter.
    protected: Option<TokenRange>,
    /// The innermost `try` block, whose handlers may still use the locals outside it.
    tried: Option<TokenRange>,
    /// For each `return`, the local that it names, if that could live in the place of the result.
    returned: Vec<Option<VariableId>>,
    loop_depth: u32,
    switches: Vec<OpenSwitch<'a>>,
    static_names: FxHashMap<Symbol, u32>,
    /// The methods of classes that are still being defined. Their bodies see the whole class.
    pub deferred_methods: Vec<FunctionId>,
}

struct OpenSwitch<'a> {
    start: JumpPoint<'a>,
    /// Absent if the condition had an error.
    ty: Option<Type>,
    /// The last value and the position of each case, by its first value.
    cases: BTreeMap<i128, (i128, TokenId)>,
    default: Option<TokenId>,
}

impl<'a> Sema<'a> {
    pub fn push_statement(&mut self, kind: StatementKind<'a>, at: TokenId) {
        if let StatementKind::Declare(variable) = kind {
            self.guard_declaration(variable);
        }
        self.body.statements.push(Statement { kind, at });
    }

    pub fn take_statements(&mut self, start: usize) -> Block<'a> {
        let block = self.alloc_slice(&self.body.statements[start..]);
        self.body.statements.truncate(start);
        block
    }

    /// The statements that `work` adds, and its result.
    fn collect_statements<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (Block<'a>, T) {
        let start = self.body.statements.len();
        let result = work(self);
        (self.take_statements(start), result)
    }

    pub fn next_static_ordinal(&mut self, name: Symbol) -> u32 {
        let count = self.body.static_names.entry(name).or_default();
        *count += 1;
        *count - 1
    }

    pub fn statements(&mut self, mut cursor: TokenRange) {
        while !cursor.is_empty() && self.begin_item(cursor.start).is_ok() {
            let result = self.parse_statement(&mut cursor).and_then(|statement| self.statement(statement));
            self.recover(result);
        }
    }

    fn parse_statement(&mut self, cursor: &mut TokenRange) -> Result<&'a ast::Statement<'a>> {
        let at = cursor.start;
        self.parser
            .clone()
            .statement(cursor, self)
            .map_err(|error| self.syntax_error(error, TokenRange { start: at, end: cursor.start }))
    }

    fn block(&mut self, range: TokenRange) -> Block<'a> {
        self.collect_statements(|sema| sema.in_block(|sema| sema.statements(range))).0
    }

    fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (barrier, local_labels) = (self.body.barrier, self.body.labels.local.len());
        let result = self.in_new_scope(ScopeKind::Block, work);
        self.body.labels.local.truncate(local_labels);
        self.body.barrier = barrier;
        result
    }

    /// A substatement is a block whether or not it has braces.
    fn substatement(&mut self, range: TokenRange) -> Block<'a> {
        match self.block(range) {
            [Statement { kind: StatementKind::Block(inner), at }] if *at == range.start => inner,
            block => block,
        }
    }

    fn statement(&mut self, syntax: &'a ast::Statement<'a>) -> Result<()> {
        use ast::StatementKind as Syntax;
        let at = syntax.at;
        let kind = match syntax.kind {
            Syntax::Empty => return Ok(()),
            Syntax::Declaration(declaration) => return self.local_declaration(declaration),
            Syntax::Block(range) => StatementKind::Block(self.block(range)),
            Syntax::Expression(expression) => StatementKind::Expression(self.expression(expression)?),
            Syntax::If(_)
            | Syntax::Switch { .. }
            | Syntax::While { .. }
            | Syntax::DoWhile { .. }
            | Syntax::For(_)
            | Syntax::RangeFor { .. } => self.in_block(|sema| sema.control_statement(syntax))?,
            Syntax::Case { value, last } => self.case(value, last, at)?,
            Syntax::Default => self.default_case(at)?,
            Syntax::Label(name) => self.label(name, at)?,
            Syntax::Goto(name) => self.goto(name, at),
            Syntax::ComputedGoto(address) => self.computed_goto(address, at)?,
            Syntax::LocalLabels(names) => {
                self.declare_local_labels(names);
                return Ok(());
            }
            Syntax::Break if self.body.loop_depth == 0 && self.body.switches.is_empty() => {
                bail!(self, at, diag::BreakOutsideLoop)
            }
            Syntax::Break => StatementKind::Break,
            Syntax::Continue if self.body.loop_depth == 0 => {
                bail!(self, at, diag::ContinueOutsideLoop)
            }
            Syntax::Continue => StatementKind::Continue,
            Syntax::Return(value) => StatementKind::Return(self.return_value(value, at)?),
            Syntax::Try { body, handlers } => self.try_statement(body, handlers, at)?,
            Syntax::Asm(asm) => self.asm_statement(asm)?,
        };
        self.push_statement(kind, at);
        Ok(())
    }

    fn local_declaration(&mut self, declaration: &'a ast::Declaration<'a>) -> Result<()> {
        use ast::DeclarationKind as Syntax;
        let at = declaration.at;
        match declaration.kind {
            Syntax::TemplateHead(_) | Syntax::InstantiationHead { .. } | Syntax::Linkage(..) => {
                bail!(self, at, diag::MisplacedDeclaration)
            }

            _ => self.declaration(declaration, Head::None, &mut TokenRange { start: at, end: at }),
        }
    }

    /// GNU's `({ ... })`, whose value is that of its last statement.
    pub fn statement_expression(&mut self, range: TokenRange, at: TokenId) -> Result<Operand<'a>> {
        if self.context.function.is_none() {
            bail!(self, at, diag::StatementExpressionAtFileScope);
        }
        let errors_before = self.reports.error_count;
        let block = self.block(range);
        if self.reports.error_count > errors_before {
            return Err(Error::Reported);
        }
        let (statements, result) = match block.split_last() {
            Some((&Statement { kind: StatementKind::Expression(last), .. }, rest)) if !last.ty.is_void() => {
                let ty = self.decayed(last.ty).unqualified();
                (rest, Some(self.copy_initialize(ty, Clause::Value(last))?))
            }
            _ => (block, None),
        };
        Ok(self.prvalue(
            ExpressionKind::Statements(statements, result),
            result.map_or(Type::VOID, |it| it.ty),
            at,
        ))
    }
}
