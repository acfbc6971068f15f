//! Every link in the docs leads somewhere, and every listing is a piece of code that CI builds.

use std::path::Path;

use anyhow::{Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream};
use xshell::cmd;

use crate::tools::{at_root, root};

/// The languages of listings that must be quoted from a source file. The Python check runs its own.
const QUOTED: [&str; 7] = ["rust", "c", "cpp", "csharp", "js", "toml", "xml"];

#[derive(Default)]
struct Page {
    anchors: Vec<String>,
    links: Vec<String>,
    listings: Vec<String>,
}

impl Page {
    fn parse(markdown: &str) -> Self {
        let mut page = Self::default();
        let mut events = TextMergeStream::new(Parser::new_ext(markdown, Options::ENABLE_TABLES));
        while let Some(event) = events.next() {
            let text = |event| match event {
                Event::Text(text) | Event::Code(text) => Some(text.into_string()),
                _ => None,
            };
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => {
                    let title: String = events.by_ref().map_while(text).collect();
                    let kept = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
                    let anchor = title.to_lowercase().replace(' ', "-");
                    page.anchors.push(anchor.replace(|letter| !kept(letter), ""));
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                    if QUOTED.contains(&&*language) =>
                {
                    page.listings.push(events.by_ref().map_while(text).collect());
                }
                _ => {}
            }
        }
        page
    }
}

/// Code without its layout, and without the marks of the doc comment that it may lie in.
fn bare(code: &str) -> String {
    let lines =
        code.lines().map(|line| line.trim().trim_start_matches("///").trim_start_matches("//!"));
    lines.flat_map(str::split_whitespace).collect()
}

fn leads_somewhere(from: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let to = if file.is_empty() { from.to_owned() } else { from.with_file_name(file) };
    let has_anchor = |text: String| Page::parse(&text).anchors.iter().any(|known| known == anchor);
    link.contains("://")
        || to.exists() && (anchor.is_empty() || at_root().read_file(to).is_ok_and(has_anchor))
}

pub fn check() -> Result<()> {
    let sh = at_root();
    let files = cmd!(sh, "git ls-files --cached --others --exclude-standard").read()?;
    let (pages, others): (Vec<_>, Vec<_>) = files.lines().partition(|file| file.ends_with(".md"));
    let sources: Vec<String> =
        others.iter().filter_map(|file| Some(bare(&sh.read_file(file).ok()?))).collect();
    let mut faults = Vec::new();
    for path in pages {
        let Page { links, listings, .. } = Page::parse(&sh.read_file(path)?);
        for link in links.iter().filter(|link| !leads_somewhere(&root().join(path), link)) {
            faults.push(format!("{path}: {link} leads nowhere"));
        }
        for listing in listings {
            let code = bare(&listing);
            if !sources.iter().any(|source| source.contains(&code)) {
                faults.push(format!("{path}: no source file holds\n{listing}"));
            }
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
