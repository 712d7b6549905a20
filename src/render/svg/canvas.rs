//! Writes plain shapes as SVG.

use itertools::Itertools;
use quick_xml::escape::escape;

use crate::formats::escape::printable;
use crate::formats::picture::{Element, Paint, Pen, Point};

/// The picture's elements so far, one to a line.
pub(super) type Canvas = Vec<String>;

/// Text centred on a point. The baseline is set by hand, since renderers differ on centring it.
pub(super) fn text(canvas: &mut Canvas, (x, y): Point, size: f64, style: &str, text: &str) {
    let (y, text) = (y + 0.36 * size, escape(printable(text)));
    canvas
        .push(format!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}"{style}>{text}</text>"#));
}

/// The attributes for a `fill` or a `stroke`.
fn painted(part: &str, paint: Option<Paint>) -> String {
    match paint {
        None => format!(r#" {part}="none""#),
        Some(Paint { rgb, opacity: 1.0 }) => format!(r##" {part}="#{rgb:06x}""##),
        Some(Paint { rgb, opacity }) => {
            format!(r##" {part}="#{rgb:06x}" {part}-opacity="{opacity}""##)
        }
    }
}

fn stroked(Pen { paint, width, dashes }: Pen) -> String {
    let dashes = match dashes {
        [] => String::new(),
        _ => format!(r#" stroke-dasharray="{}""#, dashes.iter().join(" ")),
    };
    format!(r#"{} stroke-width="{width}"{dashes}"#, painted("stroke", Some(paint)))
}

pub(super) fn draw(canvas: &mut Canvas, element: &Element) {
    match *element {
        Element::Strokes { ref paths, pen } => {
            let path =
                |path: &Vec<Point>| path.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join("L");
            canvas.push(format!(
                r#"<path d="M{}" fill="none"{} stroke-linecap="round" stroke-linejoin="round"/>"#,
                paths.iter().map(path).join("M"),
                stroked(pen)
            ));
        }
        Element::Arrow { ref path, pen, head } => {
            draw(canvas, &Element::stroke(path, pen));
            if let [.., before, tip] = path[..] {
                draw(canvas, &Element::arrowhead(before, tip, head, pen));
            }
        }
        Element::Shape { centre: (x, y), size: (width, height), is_round, fill, border } => {
            let (left, top) = (x - width / 2.0, y - height / 2.0);
            let radius = if is_round { width.min(height) / 2.0 } else { 0.0 };
            canvas.push(format!(
                r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}"{}{}/>"#,
                painted("fill", fill),
                border.map(stroked).unwrap_or_default()
            ));
        }
        Element::Text { centre, size, paint, text: ref own } => {
            text(canvas, centre, size, &painted("fill", Some(paint)), own)
        }
        Element::Cage { ref parts, .. } => parts.iter().for_each(|part| draw(canvas, part)),
    }
}
