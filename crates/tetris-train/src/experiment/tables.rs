//! The table of an experiment, in each format.

use std::fmt;

use tetris_text::{in_csv, in_html, in_latex, in_markdown, printable, rounded, table};

use super::{
    Findings, Trials,
    curves::{curves, curves_csv},
};
use crate::page::html_page;

pub(super) const FILES: [&str; 8] = [
    "table.txt",
    "table.csv",
    "table.md",
    "table.tex",
    "runs.csv",
    "curves.csv",
    "curves.svg",
    "report.html",
];
const NOTE: &str = "Means of the kept brains on fresh games, with 95% intervals across seeds.";

impl Trials {
    fn mean_pieces(&self) -> f64 {
        self.runs.iter().map(|run| run.pieces as f64).sum::<f64>() / self.runs.len() as f64
    }

    fn worst_and_best(&self) -> [f64; 2] {
        [f64::min, f64::max].map(|pick| self.scores().into_iter().reduce(pick).unwrap_or(0.0))
    }

    fn method(&self) -> &'static str {
        match self.runs.iter().filter(|run| run.is_estimate).count() {
            0 => "played out",
            all if all == self.runs.len() => "estimated",
            _ => "partly estimated",
        }
    }
}

impl Findings {
    /// The heading and a row for each variant, with each cell passed through `escaped`.
    fn rows(&self, escaped: fn(&str) -> String) -> Vec<Vec<String>> {
        let heading = [
            "variant",
            "seeds",
            self.objective.unit(),
            "worst",
            "best",
            "pieces trained",
            "measured",
        ];
        let row = |variant: &Trials| {
            let mean = match variant.has_bounds() {
                true => format!("at least {}", rounded(variant.mean().mean())),
                false => variant.mean().to_string(),
            };
            let [worst, best] = variant.worst_and_best().map(rounded);
            let pieces = rounded(variant.mean_pieces().round());
            [
                variant.name.clone(),
                variant.runs.len().to_string(),
                mean,
                worst,
                best,
                pieces,
                variant.method().into(),
            ]
        };
        let rows = [heading.map(String::from)].into_iter().chain(self.variants.iter().map(row));
        rows.map(|row| row.iter().map(|cell| escaped(cell)).collect()).collect()
    }

    fn csv(&self) -> String {
        let row = |variant: &Trials| {
            let mean = variant.mean();
            let high = mean
                .high()
                .filter(|_| !variant.has_bounds())
                .map_or(String::new(), |high| high.to_string());
            let [worst, best] = variant.worst_and_best();
            let name = in_csv(&variant.name);
            let seeds = variant.runs.len();
            format!(
                "{name},{seeds},{},{},{high},{worst},{best},{},{}\n",
                mean.mean(),
                mean.low(),
                variant.mean_pieces(),
                variant.method()
            )
        };
        format!(
            "variant,seeds,mean,low,high,worst,best,pieces,measured\n{}",
            self.variants.iter().map(row).collect::<String>()
        )
    }

    fn runs_csv(&self) -> String {
        let mut csv = String::from("variant,seed,score,bound,estimated,pieces\n");
        for variant in &self.variants {
            for run in &variant.runs {
                let flags = [run.is_bound, run.is_estimate].map(u8::from);
                csv += &format!(
                    "{},{},{},{},{},{}\n",
                    in_csv(&variant.name),
                    run.seed,
                    run.score,
                    flags[0],
                    flags[1],
                    run.pieces
                );
            }
        }
        csv
    }

    fn markdown(&self) -> String {
        let mut lines: Vec<String> =
            self.rows(in_markdown).iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        lines.insert(1, "|---|--:|---|--:|--:|--:|---|\n".into());
        let verdicts =
            self.sentences().into_iter().map(|sentence| format!("\n{}\n", in_markdown(&sentence)));
        format!("{}\n{NOTE}\n{}", lines.concat(), verdicts.collect::<String>())
    }

    fn latex(&self) -> String {
        let mut lines: Vec<String> =
            self.rows(in_latex).iter().map(|row| format!("{} \\\\\n", row.join(" & "))).collect();
        lines.insert(1, "\\hline\n".into());
        format!(
            "\\begin{{tabular}}{{lrlrrrl}}\n\\hline\n{}\\hline\n\\end{{tabular}}\n",
            lines.concat()
        )
    }

    fn html(&self, chart: &str, file: &str) -> String {
        let row = |(number, row): (usize, &Vec<String>)| {
            let tag = if number == 0 { "<th>" } else { "<td>" };
            format!("<tr>{tag}{}", row.join(tag))
        };
        let rows: String = self.rows(in_html).iter().enumerate().map(row).collect();
        let verdicts: String =
            self.sentences().iter().map(|sentence| format!("<li>{}", in_html(sentence))).collect();
        let body = format!(
            "<h1>{}</h1><table>{rows}</table><p class=\"note\">{NOTE}</p><h2>Verdict</h2><ul>{verdicts}</ul>\
             <p class=\"note\">Welch's test with each run as one sample, and Holm's correction.</p>\
             <h2>Progress</h2><figure>{chart}</figure>\
             <details><summary>The experiment's file</summary><pre>{}</pre></details>",
            in_html(&self.name),
            in_html(file),
        );
        html_page(&self.name, &body)
    }

    /// The contents of each of [`FILES`]. `file` is the experiment's own.
    pub(super) fn files(&self, file: &str) -> [String; FILES.len()] {
        let chart = curves(self);
        let html = self.html(&chart, file);
        [
            format!("{self}\n"),
            self.csv(),
            self.markdown(),
            self.latex(),
            self.runs_csv(),
            curves_csv(self),
            chart,
            html,
        ]
    }
}

/// The table and the verdicts, as plain text.
impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows(|cell| printable(cell).replace(['\n', '\t'], " "));
        write!(f, "{}\n\n{NOTE}", table("lrlrrrl", &rows))?;
        self.sentences().iter().try_for_each(|sentence| write!(f, "\n{}", printable(sentence)))
    }
}
