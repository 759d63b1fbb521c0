//! Expressions, and how they are read.

use super::{Value, WordKind, kind_of, words::Words};

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 5] = [&["or"], &["and"], COMPARISONS, &["+", "-"], &["*", "/", "%"]];
const COMPARISONS: &[&str] = &["==", "!=", "<=", ">=", "<", ">", "in", "not in", "starts with"];
/// Each takes the one value after it.
const PREFIXES: [&str; 11] = [
    "first of",
    "rest of",
    "count of",
    "sum of",
    "max of",
    "min of",
    "letters of",
    "queue of",
    "sorted",
    "my",
    "-",
];

#[derive(Debug)]
pub enum Expression {
    Constant(Value),
    Variable(String),
    List(Vec<Expression>),
    Prefixed(&'static str, Box<Expression>),
    Operation(Box<Expression>, &'static str, Box<Expression>),
    /// `Bank.balance`
    VariableOf(Box<Expression>, String),
    /// `balls[2]`
    ItemOf(Box<Expression>, Box<Expression>),
    /// `this if condition else that`
    Either {
        this: Box<Expression>,
        condition: Box<Expression>,
        that: Box<Expression>,
    },
    /// `[item for name in list if condition]`
    Each {
        item: Box<Expression>,
        name: String,
        list: Box<Expression>,
        condition: Box<Expression>,
    },
}

impl Expression {
    pub fn read(words: &mut Words) -> Result<Expression, String> {
        words.nested(|words| {
            let this = read_operations(words, &OPERATORS)?;
            if !words.skip("if") {
                return Ok(this);
            }
            let condition = Box::new(read_operations(words, &OPERATORS)?);
            words.expect("else")?;
            Ok(Expression::Either {
                this: Box::new(this),
                condition,
                that: Box::new(Expression::read(words)?),
            })
        })
    }
}

fn read_operations(words: &mut Words, levels: &[&[&'static str]]) -> Result<Expression, String> {
    let Some((&operators, tighter)) = levels.split_first() else { return read_operand(words) };
    if operators == COMPARISONS && words.skip("not") {
        let negated = words.nested(|words| read_operations(words, levels))?;
        return Ok(Expression::Prefixed("not", Box::new(negated)));
    }
    let mut left = read_operations(words, tighter)?;
    while let Some(&operator) = operators.iter().find(|operator| words.skip(operator)) {
        let right = read_operations(words, tighter)?;
        left = Expression::Operation(Box::new(left), operator, Box::new(right));
    }
    Ok(left)
}

fn read_operand(words: &mut Words) -> Result<Expression, String> {
    if let Some(prefix) = PREFIXES.into_iter().find(|prefix| words.skip(prefix)) {
        return Ok(Expression::Prefixed(prefix, Box::new(words.nested(read_operand)?)));
    }
    let mut operand = read_atom(words)?;
    loop {
        if words.skip(".") {
            operand = Expression::VariableOf(Box::new(operand), words.name()?);
        } else if words.skip("[") {
            operand = Expression::ItemOf(Box::new(operand), Box::new(Expression::read(words)?));
            words.expect("]")?;
        } else {
            return Ok(operand);
        }
    }
}

fn read_atom(words: &mut Words) -> Result<Expression, String> {
    if words.skip("(") {
        let inside = Expression::read(words)?;
        words.expect(")")?;
        return Ok(inside);
    }
    if words.skip("[") {
        return read_list(words);
    }
    let word = words.take()?;
    match kind_of(word) {
        WordKind::Name => {
            words.variables_read.push(word.into());
            Ok(Expression::Variable(word.into()))
        }
        WordKind::Thread => Ok(Expression::Constant(Value::thread(word))),
        _ => read_constant(word).map(Expression::Constant),
    }
}

/// From after its opening bracket.
fn read_list(words: &mut Words) -> Result<Expression, String> {
    if words.skip("]") {
        return Ok(Expression::List(Vec::new()));
    }
    let read_before = words.variables_read.len();
    let first = Expression::read(words)?;
    if !words.skip("for") {
        let mut items = vec![first];
        while words.skip(",") {
            items.push(Expression::read(words)?);
        }
        words.expect("]")?;
        return Ok(Expression::List(items));
    }
    let name = words.name()?;
    words.expect("in")?;
    let list = Box::new(words.nested(|words| read_operations(words, &OPERATORS))?);
    let condition =
        if words.skip("if") { Expression::read(words)? } else { Expression::Constant(Value::Flag(true)) };
    words.expect("]")?;
    let read_inside = words.variables_read.split_off(read_before);
    words.variables_read.extend(read_inside.into_iter().filter(|read| *read != name));
    Ok(Expression::Each { item: Box::new(first), name, list, condition: Box::new(condition) })
}

fn read_constant(word: &str) -> Result<Value, String> {
    match word {
        "yes" => Ok(Value::Flag(true)),
        "no" => Ok(Value::Flag(false)),
        "nothing" => Ok(Value::Nothing),
        "“" | "”" | "'" | "‘" => {
            Err("a text stands between straight double quotes, as in \"this\"".into())
        }
        _ if word.starts_with('"') => match word[1..].strip_suffix('"') {
            Some(text) => Ok(Value::Text(text.into())),
            None => Err("a text has no closing quote".into()),
        },
        _ => word.parse().map(Value::Number).map_err(|_| format!("“{word}” is no value")),
    }
}
