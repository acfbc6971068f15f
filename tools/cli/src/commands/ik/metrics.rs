//! Telemetry as an OpenTelemetry `ExportMetricsServiceRequest` in OTLP/JSON, where keys are in lower
//! camel case, enums are numbers and 64-bit integers are strings.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use sinew::ik::{Histogram, Telemetry};

const CUMULATIVE: u32 = 2;

/// One line, as the collector's file receiver reads it. The telemetry's ticks are nanoseconds.
pub fn to_otlp(telemetry: &Telemetry, start: SystemTime, end: SystemTime) -> String {
    let [start, end] = [start, end.max(start)]
        .map(|time| time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().to_string());
    let timed = |mut point: Value| {
        point["startTimeUnixNano"] = json!(start);
        point["timeUnixNano"] = json!(end);
        point
    };
    let histogram = |name: &str, description: &str, unit: &str, point: Value| {
        let histogram = json!({"aggregationTemporality": CUMULATIVE, "dataPoints": [timed(point)]});
        json!({"name": name, "description": description, "unit": unit, "histogram": histogram})
    };
    let outcomes = [
        ("reached", telemetry.reached),
        ("out_of_reach", telemetry.out_of_reach),
        ("iteration_limit", telemetry.iteration_limit),
    ]
    .map(|(outcome, count)| {
        timed(json!({"attributes": [attribute("outcome", outcome)], "asInt": count.to_string()}))
    });
    let metrics = [
        histogram(
            "ik.iterations",
            "Iterations of each solve",
            "{iteration}",
            point(&telemetry.iterations, 1.0),
        ),
        histogram(
            "ik.solve_duration_ms",
            "Duration of each solve",
            "ms",
            point(&telemetry.duration, 1e6),
        ),
        json!({
            "name": "ik.solves",
            "description": "Solves, by how they ended",
            "unit": "{solve}",
            "sum": {"aggregationTemporality": CUMULATIVE, "isMonotonic": true, "dataPoints": outcomes},
        }),
    ];
    let scope = json!({"name": "sinew.ik", "version": env!("CARGO_PKG_VERSION")});
    let request = json!({"resourceMetrics": [{
        "resource": {"attributes": [attribute("service.name", "sinew")]},
        "scopeMetrics": [{"scope": scope, "metrics": metrics}],
    }]});
    format!("{request}\n")
}

fn attribute(key: &str, text: &str) -> Value {
    json!({"key": key, "value": {"stringValue": text}})
}

fn point(histogram: &Histogram, samples_per_unit: f64) -> Value {
    let in_units = |sample: u32| f64::from(sample) / samples_per_unit;
    // The last bucket has no upper bound.
    let bounds = (0..histogram.buckets.len() - 1).map(Histogram::upper_bound).map(in_units);
    let mut point = json!({
        "count": histogram.count.to_string(),
        "sum": histogram.sum as f64 / samples_per_unit,
        "bucketCounts": histogram.buckets.iter().map(u32::to_string).collect::<Vec<_>>(),
        "explicitBounds": bounds.collect::<Vec<_>>(),
    });
    if histogram.count > 0 {
        point["min"] = json!(in_units(histogram.min));
        point["max"] = json!(in_units(histogram.max));
    }
    point
}
