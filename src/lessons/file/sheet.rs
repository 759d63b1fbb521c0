//! The blocks `deal`, `goal` and `breaks`: lines that name values, and lines that ask about them.

use super::{
    Dealt,
    dealt::{ABOUT_A_BLOCK, ABOUT_A_RUN},
    sections::lines_of,
    wording::{Wording, read_expression, read_to_the_end, split_outside_quotes},
};
use crate::{
    course::{Fence, Mistake},
    lessons::script::{Expression, Scope, Surroundings, Value, Words, Work, mistake_at},
    seed::Dice,
};

const MAX_NAMES: usize = 60;

#[derive(Default)]
pub struct Sheet {
    /// Each with its line.
    rows: Vec<(u32, Row)>,
}

enum Row {
    /// Several names take the first items of a list.
    Naming { names: Vec<String>, draw: Option<Draw>, value: Expression },
    /// In a goal it has no words.
    Condition(Expression, Wording),
}

#[derive(Clone, Copy)]
enum Draw {
    OneOf,
    Shuffled,
}

impl Sheet {
    /// Adds the names that it gives to those that are known.
    pub fn read(fence: &Fence, known: &mut Vec<String>) -> Result<Sheet, Mistake> {
        let indent_of = |text: &str| text.len() - text.trim_start().len();
        let written = lines_of(fence);
        let margin = written.first().map_or(0, |first| indent_of(first.1));
        let mut joined: Vec<(u32, String)> = Vec::new();
        for (line, text) in written {
            match joined.last_mut() {
                Some((_, begun)) if indent_of(text) > margin => *begun += &format!(" {}", text.trim()),
                _ => joined.push((line, text.trim().into())),
            }
        }
        let mut rows = Vec::new();
        for (line, text) in joined {
            rows.push((line, read_row(fence.info[0], line, &text, known)?));
        }
        if fence.info[0] != "deal" && !rows.iter().any(|(_, row)| matches!(row, Row::Condition(..))) {
            return Err(Mistake::at(fence.line, "This block needs a condition."));
        }
        Ok(Sheet { rows })
    }

    pub fn deal(&self, dice: &mut Dice) -> Result<Dealt, Mistake> {
        let (nothing_yet, work) = (Dealt::default(), Work::default());
        let mut scope = Scope::new(&nothing_yet, &work);
        self.first_that_is(true, &mut scope, Some(dice))?;
        Ok(Dealt(scope.locals.into()))
    }

    pub fn all_hold(&self, surroundings: &dyn Surroundings, work: &Work) -> Result<bool, Mistake> {
        Ok(self.first_that_is(false, &mut Scope::new(surroundings, work), None)?.is_none())
    }

    /// The words of the first condition that holds.
    pub fn first_verdict(
        &self,
        surroundings: &dyn Surroundings,
        work: &Work,
    ) -> Result<Option<String>, Mistake> {
        let mut scope = Scope::new(surroundings, work);
        self.first_that_is(true, &mut scope, None)?.map(|words| words.fill(&mut scope)).transpose()
    }

    /// Goes down the rows as far as the first condition with this answer.
    fn first_that_is(
        &self,
        answer: bool,
        scope: &mut Scope,
        mut dice: Option<&mut Dice>,
    ) -> Result<Option<&Wording>, Mistake> {
        for (line, row) in &self.rows {
            let at_line = |why: String| mistake_at(*line, &why);
            match row {
                Row::Naming { names, draw, value } => {
                    let mut value = scope.evaluate(value).map_err(at_line)?;
                    if let (Some(draw), Some(dice)) = (draw, &mut dice) {
                        value = draw.from(&value, dice).map_err(at_line)?;
                    }
                    if names.len() == 1 {
                        scope.locals.push((names[0].clone(), value));
                    } else if names.len() <= value.items().len() {
                        scope.locals.extend(names.iter().cloned().zip(value.items().iter().cloned()));
                    } else {
                        return Err(at_line(format!("{value} has too few items for {} names", names.len())));
                    }
                }
                Row::Condition(condition, words) => {
                    if scope.is_true(condition).map_err(at_line)? == answer {
                        return Ok(Some(words));
                    }
                }
            }
        }
        Ok(None)
    }
}

fn read_row(block: &str, line: u32, text: &str, known: &mut Vec<String>) -> Result<Row, Mistake> {
    let at_line = |why: String| mistake_at(line, &why);
    if let ("breaks", Some(rest)) = (block, text.strip_prefix("if "))
        && let Some((condition, words)) =
            split_outside_quotes(rest, ':').filter(|(_, words)| !words.trim().is_empty())
    {
        let condition = read_expression(condition, known).map_err(at_line)?;
        return Ok(Row::Condition(condition, Wording::of_prose(&[(line, words.trim())], known)?));
    }
    let mut words = Words::of(text).map_err(at_line)?;
    match block {
        _ if words.has("=") && words.peek() != Some("if") => {
            read_naming(block, &mut words, known).map_err(at_line)
        }
        "goal" => {
            Ok(Row::Condition(read_to_the_end(&mut words, known).map_err(at_line)?, Wording::default()))
        }
        "deal" => Err(Mistake::at(line, "A line here is like “size = one of [2, 3]”.")),
        _ => Err(Mistake::at(line, "A line here is like “if CONDITION: What has gone wrong.”")),
    }
}

fn read_naming(block: &str, words: &mut Words, known: &mut Vec<String>) -> Result<Row, String> {
    let misspelt = |why| if block == "deal" { why } else { format!("{why}. To compare, write “==”") };
    let names = words.list("=", Words::name).map_err(misspelt)?;
    let draws = [("one of", Draw::OneOf), ("shuffled", Draw::Shuffled)];
    let draw = draws.into_iter().find(|(phrase, _)| words.skip(phrase)).map(|(_, draw)| draw);
    if draw.is_some() && block != "deal" {
        return Err("only the “deal” block draws by the seed".into());
    }
    let value = read_to_the_end(words, known)?;
    for name in &names {
        if known.contains(name)
            || ABOUT_A_RUN.contains(&name.as_str())
            || ABOUT_A_BLOCK.contains(&name.as_str())
        {
            return Err(format!("“{name}” has a meaning already. Choose another name"));
        }
        if known.len() == MAX_NAMES {
            return Err(format!("too many values have names: the limit is {MAX_NAMES}"));
        }
        known.push(name.clone());
    }
    Ok(Row::Naming { names, draw, value })
}

impl Draw {
    fn from(self, list: &Value, dice: &mut Dice) -> Result<Value, String> {
        match (self, list) {
            (Draw::OneOf, Value::List(items)) if !items.is_empty() => {
                Ok(items[dice.below(items.len())].clone())
            }
            (Draw::Shuffled, Value::List(items)) => {
                let mut items = items.clone();
                dice.shuffle(&mut items);
                Ok(Value::List(items))
            }
            _ => Err(format!("nothing can be drawn from {list}")),
        }
    }
}
