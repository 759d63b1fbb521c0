//! A handout's Markdown as a small tree of plain text. A file may be a stranger's, so none of it is HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Exercise, Picture};

/// Lists and quotes that are nested more deeply become paragraphs.
const MAX_DEPTH: usize = 6;
/// Further columns are left out, since a short text can ask for very many empty cells.
const MAX_COLUMNS: usize = 20;
const LINK_BEGINNINGS: [&str; 3] = ["https://", "http://", "#/"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Heading {
        level: u8,
        spans: Vec<Span>,
    },
    Paragraph(Vec<Span>),
    List {
        /// `None` if it has bullets.
        first_number: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    Code {
        language: String,
        text: String,
    },
    /// Rows of cells, with the head first.
    Table(Vec<Vec<Vec<Span>>>),
    Picture(Picture),
}

/// A stretch of text in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub is_code: bool,
    pub is_strong: bool,
    pub is_emphasised: bool,
    pub link: Option<String>,
}

pub fn handout(exercise: &Exercise) -> Vec<Block> {
    blocks_of(&exercise.handout, &exercise.nodes)
}

/// `nodes` are the lanes of its pictures.
pub fn blocks_of(markdown: &str, nodes: &[String]) -> Vec<Block> {
    Reader { events: Parser::new_ext(markdown, Options::ENABLE_TABLES).peekable(), nodes }.blocks(0)
}

/// Each method reads up to and with the end of what it is in.
struct Reader<'a> {
    events: std::iter::Peekable<Parser<'a>>,
    nodes: &'a [String],
}

impl Reader<'_> {
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list have text that is in no paragraph.
            let loose_text = self.inline();
            if !loose_text.is_empty() {
                blocks.push(Block::Paragraph(loose_text));
            }
            match self.events.next() {
                None | Some(Event::End(_)) => return blocks,
                Some(Event::Start(tag)) => blocks.push(self.block(tag, depth)),
                Some(_) => {}
            }
        }
    }

    fn block(&mut self, tag: Tag, depth: usize) -> Block {
        match tag {
            Tag::Heading { level, .. } => Block::Heading { level: level as u8, spans: self.spans() },
            Tag::BlockQuote(_) if depth < MAX_DEPTH => Block::Quote(self.blocks(depth + 1)),
            Tag::List(first) if depth < MAX_DEPTH => {
                Block::List { first_number: first, items: self.each(|item| item.blocks(depth + 1)) }
            }
            Tag::Table(_) => Block::Table(self.each(Reader::row)),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => self.code(language.trim()),
            Tag::CodeBlock(CodeBlockKind::Indented) => self.code(""),
            _ => Block::Paragraph(self.spans()),
        }
    }

    fn code(&mut self, language: &str) -> Block {
        let text: String = self.spans().into_iter().map(|span| span.text).collect();
        if language == "picture"
            && let Ok(picture) = Picture::parse(&text, 1, self.nodes)
        {
            return Block::Picture(picture);
        }
        Block::Code { language: language.into(), text }
    }

    fn row(&mut self) -> Vec<Vec<Span>> {
        let mut cells = self.each(Reader::spans);
        cells.truncate(MAX_COLUMNS);
        cells
    }

    /// Reads each item, row or cell.
    fn each<Part>(&mut self, read: impl Fn(&mut Self) -> Part) -> Vec<Part> {
        let mut parts = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            parts.push(read(self));
        }
        parts
    }

    /// All the text, whatever blocks it is in.
    fn spans(&mut self) -> Vec<Span> {
        let mut spans = Vec::new();
        let mut open = 1;
        while open > 0 {
            spans.extend(self.inline());
            match self.events.next() {
                Some(Event::Start(_)) => open += 1,
                Some(Event::End(_)) | None => open -= 1,
                Some(_) => {}
            }
        }
        spans
    }

    /// The text up to the next edge of a block, which is left unread.
    fn inline(&mut self) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        let mut style = Span::default();
        while let Some(event) = self.events.peek() {
            match event {
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    add(&mut spans, text, &style)
                }
                Event::Code(text) => add(&mut spans, text, &Span { is_code: true, ..style.clone() }),
                Event::SoftBreak | Event::HardBreak => add(&mut spans, " ", &style),
                Event::Start(Tag::Strong) => style.is_strong = true,
                Event::End(TagEnd::Strong) => style.is_strong = false,
                Event::Start(Tag::Emphasis) => style.is_emphasised = true,
                Event::End(TagEnd::Emphasis) => style.is_emphasised = false,
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let is_safe = LINK_BEGINNINGS.iter().any(|beginning| dest_url.starts_with(beginning));
                    style.link = is_safe.then(|| dest_url.to_string());
                }
                Event::End(TagEnd::Link) => style.link = None,
                Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {}
                _ => break,
            }
            self.events.next();
        }
        spans
    }
}

fn add(spans: &mut Vec<Span>, text: &str, style: &Span) {
    let looks = |span: &Span| (span.is_code, span.is_strong, span.is_emphasised, span.link.clone());
    match spans.last_mut() {
        Some(last) if looks(last) == looks(style) => last.text.push_str(text),
        _ => spans.push(Span { text: text.into(), ..style.clone() }),
    }
}
