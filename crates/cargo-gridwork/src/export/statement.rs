//! `statement.md` as LaTeX, which is the only language that the legacy format has for statements.

use anyhow::{Context, Result, bail, ensure};
use gridwork_judge::{Data, text};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::package::Files;
use crate::{problem::Problem, show};

#[derive(Default)]
struct Statement {
    title: String,
    latex: String,
    /// Their paths from the crate's folder. Each gets its index as its name.
    pictures: Vec<String>,
}

/// Adds the statement and its pictures to `files`, and returns the problem's title.
pub(super) fn add(files: &mut Files, problem: &Problem) -> Result<String> {
    let path = problem.folder.join("statement.md");
    let name = show::path(&path);
    ensure!(
        path.exists(),
        "a package needs a statement; write {name}, with `# Title` as its first line, and then \
         the problem, `## Input` and `## Output`"
    );
    let markdown = String::from_utf8(text::tidied(&Data::at(&path)?)?.read()?).ok();
    let markdown = markdown.with_context(|| format!("{name} is not in UTF-8; save it as UTF-8"))?;
    let statement = convert(&markdown).with_context(|| name.clone())?;
    for (index, picture) in statement.pictures.iter().enumerate() {
        let data = Data::at(&problem.folder.join(picture)).with_context(|| name.clone())?;
        files.insert(format!("problem_statement/{}", picture_name(index, picture)?), data.read()?);
    }
    files.insert("problem_statement/problem.en.tex".to_owned(), statement.latex.into());
    Ok(statement.title)
}

fn picture_name(index: usize, path: &str) -> Result<String> {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    ensure!(
        ["png", "jpg", "jpeg"].contains(&&*extension) && !path.contains("://"),
        "the picture {path} must be a PNG or JPEG file in the crate"
    );
    Ok(format!("picture-{}.{extension}", index + 1))
}

fn convert(markdown: &str) -> Result<Statement> {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    ensure_rows_fit(markdown, options)?;
    let mut events = Parser::new_ext(markdown, options);
    let mut statement = Statement::default();
    if let Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) = events.next() {
        let title = plain_text(&mut events, TagEnd::Heading(HeadingLevel::H1))?;
        // A line break would end the LaTeX comment that holds the title.
        statement.title = Vec::from_iter(title.split_whitespace()).join(" ");
    }
    ensure!(!statement.title.is_empty(), "it must start with the problem's name, as `# Title`");
    let (title, latex) = (&statement.title, &mut statement.latex);
    *latex = format!("%% plainproblemname: {title}\n\\problemname{{{}}}\n\n", escape(title));

    // What closes each open element.
    let mut ends = Vec::new();
    while let Some(event) = events.next() {
        let piece = match event {
            Event::Start(Tag::CodeBlock(_)) => {
                let code = plain_text(&mut events, TagEnd::CodeBlock)?;
                ensure!(!code.contains("\\end{verbatim}"), "code cannot hold \\end{{verbatim}}");
                format!("\\begin{{verbatim}}\n{code}\\end{{verbatim}}\n\n")
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                plain_text(&mut events, TagEnd::Image)?;
                let name = picture_name(statement.pictures.len(), &dest_url)?;
                statement.pictures.push(dest_url.to_string());
                format!("\\includegraphics[width=0.6\\textwidth]{{{name}}}")
            }
            Event::Start(Tag::HtmlBlock) => html(&plain_text(&mut events, TagEnd::HtmlBlock)?)?,
            Event::InlineHtml(text) => html(&text)?,
            Event::Start(Tag::List(Some(first))) if first != 1 => {
                bail!("a numbered list starts at {first}, but in LaTeX it would start at 1")
            }
            Event::Start(tag) => {
                let is_first_cell = latex.ends_with('\n');
                let (start, end) = markup(&tag, is_first_cell);
                ends.push(end);
                start
            }
            Event::End(_) => ends.pop().unwrap_or_default(),
            Event::Text(text) => escape(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escape(&code)),
            Event::InlineMath(math) => format!("${}$", formula(&math)?),
            Event::DisplayMath(math) => format!("\\[{}\\]", formula(&math)?),
            Event::SoftBreak => "\n".to_owned(),
            Event::HardBreak => "\\newline\n".to_owned(),
            Event::Rule => "\\bigskip\n\n".to_owned(),
            other => bail!("{other:?} cannot be put into LaTeX"),
        };
        *latex += &piece;
    }
    Ok(statement)
}

/// Markdown drops the cells that a row has too many of, as when a cell holds `$|s|$`.
fn ensure_rows_fit(markdown: &str, options: Options) -> Result<()> {
    let mut end_of_cell = 0;
    for (event, span) in Parser::new_ext(markdown, options).into_offset_iter() {
        match event {
            Event::End(TagEnd::TableCell) => end_of_cell = span.end,
            Event::End(TagEnd::TableRow) => {
                let rest = markdown.get(end_of_cell..span.end).unwrap_or_default();
                ensure!(
                    rest.replace('|', "").trim().is_empty(),
                    "this row has too many cells; write \\| for a | inside a cell\n{}",
                    markdown[span].trim_end()
                );
            }
            _ => {}
        }
    }
    Ok(())
}

/// A formula is LaTeX already, but there `%` would hide the rest of the line.
fn formula(math: &str) -> Result<&str> {
    let unescaped = math.replace("\\\\", "").replace("\\%", "");
    ensure!(!unescaped.contains('%'), "the formula ${math}$ has a %; write \\% or \\bmod");
    Ok(math)
}

/// The LaTeX before and after an element's content.
fn markup(tag: &Tag<'_>, is_first_cell: bool) -> (String, String) {
    let environment = |name: &str, rest: &str| {
        (format!("\\begin{{{name}}}{rest}\n"), format!("\\end{{{name}}}\n\n"))
    };
    let (start, end) = match tag {
        Tag::List(None) => return environment("itemize", ""),
        Tag::List(Some(_)) => return environment("enumerate", ""),
        Tag::BlockQuote(_) => return environment("quote", ""),
        Tag::Table(columns) => {
            return environment("tabular", &format!("{{|{}}}\\hline", "l|".repeat(columns.len())));
        }
        Tag::Link { link_type: pulldown_cmark::LinkType::Autolink, .. } => ("\\texttt{", "}"),
        Tag::Link { dest_url, .. } => {
            return (String::new(), format!(" (\\texttt{{{}}})", escape(dest_url)));
        }
        Tag::Heading { level, .. } if *level <= HeadingLevel::H2 => ("\\section*{", "}\n\n"),
        Tag::Heading { .. } => ("\\subsection*{", "}\n\n"),
        Tag::Paragraph => ("", "\n\n"),
        Tag::Item => ("\\item ", "\n"),
        Tag::Emphasis => ("\\emph{", "}"),
        Tag::Strong => ("\\textbf{", "}"),
        Tag::TableHead | Tag::TableRow => ("", " \\\\ \\hline\n"),
        Tag::TableCell if is_first_cell => ("{}", ""),
        Tag::TableCell => (" & ", ""),
        _ => ("", ""),
    };
    (start.to_owned(), end.to_owned())
}

/// Takes the events up to `end`, and gives their text without its markup.
fn plain_text(events: &mut Parser<'_>, end: TagEnd) -> Result<String> {
    let texts = events.take_while(|event| *event != Event::End(end)).map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::Html(text) => Ok(text.to_string()),
        Event::InlineMath(math) | Event::DisplayMath(math) => Ok(math.to_string()),
        Event::InlineHtml(text) => html(&text),
        Event::SoftBreak | Event::HardBreak => Ok(" ".to_owned()),
        _ => Ok(String::new()),
    });
    texts.collect()
}

/// Drops a comment, as a Markdown viewer does, and refuses any other HTML.
fn html(text: &str) -> Result<String> {
    let text = text.trim();
    let is_comment = text.starts_with("<!--") && text.find("-->") == Some(text.len() - 3);
    ensure!(is_comment, "{text} is HTML; use Markdown or $math$, or put it between backticks");
    Ok(String::new())
}

fn escape(text: &str) -> String {
    let mut latex = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', character]),
            '\\' => latex += "\\textbackslash{}",
            '^' => latex += "\\textasciicircum{}",
            '~' => latex += "\\textasciitilde{}",
            // The statement's font may lack these.
            '≤' => latex += "$\\le$",
            '≥' => latex += "$\\ge$",
            '≠' => latex += "$\\ne$",
            // These could start an argument, or join the character before in a ligature.
            '[' | '<' | '>' | '`' => latex.extend(['{', character, '}']),
            '-' | ',' | '\'' if latex.ends_with(character) => latex.extend(['{', '}', character]),
            _ => latex.push(character),
        }
    }
    latex
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_mathematics_stays_mathematics() {
        let markdown = "# A &&#10;`B`\n\n<!-- hint -->\n\n## Input\n\n\
            - [1] `#_\\end` 5% --\n- $n \\le 10^5$\n\n| a | |\n|-|-|\n\
            | | ![a map](m.PNG) |\n| $\\|s\\| \\% 2$ | `,,` |\n| b\n";
        let statement = convert(markdown).unwrap();
        assert_eq!((&*statement.title, &statement.pictures[..]), ("A & B", &["m.PNG".into()][..]));
        insta::assert_snapshot!(statement.latex, @r"
        %% plainproblemname: A & B
        \problemname{A \& B}

        \section*{Input}

        \begin{itemize}
        \item {[}1] \texttt{\#\_\textbackslash{}end} 5\% -{}-
        \item $n \le 10^5$
        \end{itemize}

        \begin{tabular}{|l|l|}\hline
        {}a &  \\ \hline
        {} & \includegraphics[width=0.6\textwidth]{picture-1.png} \\ \hline
        {}$|s| \% 2$ & \texttt{,{},} \\ \hline
        {}b &  \\ \hline
        \end{tabular}
        ");
    }

    #[test]
    fn what_latex_cannot_show_is_refused() {
        for (markdown, cause) in [
            ("", "# Title"),
            ("Sum\n\n# Input", "# Title"),
            ("# Sum\n10<sup>5</sup>", "<sup> is HTML"),
            ("# Sum of Vec<T>", "<T> is HTML"),
            ("# Sum\n<!-- a --> Print it. <!-- b -->", "is HTML"),
            ("# Sum\n0. North\n1. East", "starts at 0"),
            ("# Sum\n$a % b$", "has a %"),
            ("# Sum\n|a|b|\n|-|-|\n| 1 | $|s| < 9$ |", "too many cells"),
            ("# Sum\n![](map.svg)", "PNG or JPEG"),
        ] {
            let error = convert(markdown).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
