//! What expressions come to. A file may be a stranger's, so every value is paid for, and none grows large.

use std::{cell::Cell, mem::discriminant};

use super::{Expression, Value};
use crate::text::grouped;

/// In items and letters.
pub const MAX_VALUE_SIZE: u32 = 400;
/// The sum of the sizes of all the values that one handler, or one block of a lesson's file, works out.
pub const MAX_WORK: u32 = 5_000;
/// The name under which `my` finds a thread's place in its block. It has a space, so no file can assign it.
pub const MY_PLACE: &str = "my place";

/// What an expression can ask about. Its errors are for a teacher.
pub trait Surroundings {
    fn variable(&self, name: &str) -> Option<Value>;

    fn variable_of(&self, thread: &str, name: &str) -> Result<Value, String> {
        Err(format!("only a goal or a promise can look at {thread}.{name}, since threads share nothing"))
    }

    /// The kind of each message on its way to a thread.
    fn queue_of(&self, thread: &str) -> Result<Value, String> {
        Err(format!("only a goal or a promise can look at the queue of {thread}"))
    }
}

/// Counts up to [`MAX_WORK`].
#[derive(Default)]
pub struct Work(Cell<u32>);

impl Work {
    pub fn done(&self) -> u64 {
        self.0.get().into()
    }

    fn pay_for(&self, value: Value) -> Result<Value, String> {
        let size = value.size();
        self.0.set(self.0.get().saturating_add(size));
        if size > MAX_VALUE_SIZE {
            return Err(format!("a value is too large: the limit is {MAX_VALUE_SIZE} items and letters"));
        }
        if self.0.get() > MAX_WORK {
            let limit = grouped(MAX_WORK.into());
            return Err(format!(
                "this is too much work for one step: the limit is {limit} items and letters"
            ));
        }
        Ok(value)
    }
}

pub struct Scope<'a> {
    surroundings: &'a dyn Surroundings,
    work: &'a Work,
    /// They hide the surroundings' variables, and later ones hide earlier ones.
    pub locals: Vec<(String, Value)>,
}

impl<'a> Scope<'a> {
    pub fn new(surroundings: &'a dyn Surroundings, work: &'a Work) -> Scope<'a> {
        Scope { surroundings, work, locals: Vec::new() }
    }

    pub fn evaluate(&mut self, expression: &Expression) -> Result<Value, String> {
        let value = match expression {
            Expression::Constant(value) => value.clone(),
            Expression::Variable(name) => self.variable(name).ok_or_else(|| nothing_is_called(name))?,
            Expression::List(items) => Value::List(self.evaluate_all(items)?),
            Expression::Prefixed("not", condition) => Value::Flag(!self.is_true(condition)?),
            Expression::Prefixed("queue of", thread) => self.surroundings.queue_of(&self.thread(thread)?)?,
            Expression::Prefixed("my", list) => {
                let place = self.variable(MY_PLACE).ok_or("“my” belongs in braces, in a thread’s block")?;
                item_of(&self.evaluate(list)?, &place)?
            }
            Expression::Prefixed(prefix, operand) => {
                let operand = self.evaluate(operand)?;
                apply(prefix, &operand).ok_or_else(|| format!("{prefix} {operand} has no value"))?
            }
            Expression::Operation(left, "and", right) => {
                Value::Flag(self.is_true(left)? && self.is_true(right)?)
            }
            Expression::Operation(left, "or", right) => {
                Value::Flag(self.is_true(left)? || self.is_true(right)?)
            }
            Expression::Operation(left, operator, right) => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                operate(&left, operator, &right)
                    .ok_or_else(|| format!("{left} {operator} {right} has no value"))?
            }
            Expression::VariableOf(thread, name) => {
                self.surroundings.variable_of(&self.thread(thread)?, name)?
            }
            Expression::ItemOf(list, place) => item_of(&self.evaluate(list)?, &self.evaluate(place)?)?,
            Expression::Either { this, condition, that } => {
                let chosen = if self.is_true(condition)? { this } else { that };
                self.evaluate(chosen)?
            }
            Expression::Each { item, name, list, condition } => {
                let mut items = Vec::new();
                for each in self.evaluate(list)?.items() {
                    self.locals.push((name.clone(), each.clone()));
                    if self.is_true(condition)? {
                        items.push(self.evaluate(item)?);
                    }
                    self.locals.pop();
                }
                Value::List(items)
            }
        };
        self.work.pay_for(value)
    }

    pub fn evaluate_all(&mut self, expressions: &[Expression]) -> Result<Vec<Value>, String> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    pub fn is_true(&mut self, condition: &Expression) -> Result<bool, String> {
        match self.evaluate(condition)? {
            Value::Flag(flag) => Ok(flag),
            other => Err(format!("{other} is neither yes nor no")),
        }
    }

    fn thread(&mut self, expression: &Expression) -> Result<String, String> {
        match self.evaluate(expression)? {
            Value::Thread(name) => Ok(name),
            other => Err(format!("{other} is no thread")),
        }
    }

    fn variable(&self, name: &str) -> Option<Value> {
        match self.locals.iter().rfind(|(local, _)| local == name) {
            Some((_, value)) => Some(value.clone()),
            None => self.surroundings.variable(name),
        }
    }
}

pub fn nothing_is_called(name: &str) -> String {
    let is_foreign = matches!(name, "true" | "false" | "null");
    let advice = if is_foreign { ". Write “yes”, “no” or “nothing”" } else { "" };
    format!("nothing is called “{name}”{advice}")
}

/// Places count from 1.
fn item_of(list: &Value, place: &Value) -> Result<Value, String> {
    let item = match *place {
        Value::Number(place @ 1..) => list.items().get(place as usize - 1),
        _ => None,
    };
    item.cloned().ok_or_else(|| format!("{list} has no item {place}, counting from 1"))
}

fn apply(prefix: &str, operand: &Value) -> Option<Value> {
    let items = operand.items();
    let value = match (prefix, operand) {
        ("-", Value::Number(number)) => Value::Number(number.checked_neg()?),
        ("letters of", Value::Text(text)) => {
            Value::List(text.chars().map(|letter| Value::Text(letter.into())).collect())
        }
        ("first of", _) => items.first().cloned().unwrap_or(Value::Nothing),
        ("rest of", _) => Value::List(items.iter().skip(1).cloned().collect()),
        ("count of", _) => Value::Number(items.len() as i32),
        ("max of", _) => items.iter().max().cloned().unwrap_or(Value::Nothing),
        ("min of", _) => items.iter().min().cloned().unwrap_or(Value::Nothing),
        ("sum of", _) => items.iter().try_fold(Value::Number(0), |sum, item| operate(&sum, "+", item))?,
        ("sorted", _) => {
            // The library's sort would add kilobytes to the page, and these lists are short.
            let mut sorted: Vec<Value> = Vec::new();
            for item in items {
                sorted.insert(sorted.partition_point(|earlier| earlier <= item), item.clone());
            }
            Value::List(sorted)
        }
        _ => return None,
    };
    Some(value)
}

fn operate(left: &Value, operator: &str, right: &Value) -> Option<Value> {
    let are_alike = discriminant(left) == discriminant(right);
    let value = match (left, operator, right) {
        (_, "==", _) => Value::Flag(left == right),
        (_, "!=", _) => Value::Flag(left != right),
        (_, "<", _) if are_alike => Value::Flag(left < right),
        (_, ">", _) if are_alike => Value::Flag(left > right),
        (_, "<=", _) if are_alike => Value::Flag(left <= right),
        (_, ">=", _) if are_alike => Value::Flag(left >= right),
        (_, "in", Value::List(items)) => Value::Flag(items.contains(left)),
        (_, "not in", Value::List(items)) => Value::Flag(!items.contains(left)),
        (Value::Text(left), "starts with", Value::Text(right)) => Value::Flag(left.starts_with(right)),
        (Value::List(left), "starts with", Value::List(right)) => Value::Flag(left.starts_with(right)),
        (Value::Text(left), "+", Value::Text(right)) => Value::Text(format!("{left}{right}")),
        (Value::List(items), "+", _) => {
            let new_items = right.items().iter().filter(|item| !items.contains(item));
            Value::List(items.iter().chain(new_items).cloned().collect())
        }
        (Value::List(items), "-", _) => {
            Value::List(items.iter().filter(|item| !right.items().contains(item)).cloned().collect())
        }
        (Value::Number(left), "+", Value::Number(right)) => Value::Number(left.checked_add(*right)?),
        (Value::Number(left), "-", Value::Number(right)) => Value::Number(left.checked_sub(*right)?),
        (Value::Number(left), "*", Value::Number(right)) => Value::Number(left.checked_mul(*right)?),
        (Value::Number(left), "/", Value::Number(right)) => Value::Number(left.checked_div_euclid(*right)?),
        (Value::Number(left), "%", Value::Number(right)) => Value::Number(left.checked_rem_euclid(*right)?),
        _ => return None,
    };
    Some(value)
}
