//! The built-in creature's walk and run, as the tests' own evaluation plays them.

use glam::{DVec3, dvec3};
use sinew_cli::model::Document;
use sinew_cli::model::animation::Animated;
use sinew_cli::model::creature::{RUN, WALK};

use super::maker::{Folder, assert_near};
use crate::clips;

/// The heel and the toe are balls of this radius. At rest each is this far above y = 0.
const RADIUS: f64 = 0.056;
const CLEARANCE: [f64; 2] = [0.004, 0.002];
const STEPS: usize = 200;

#[test]
fn its_feet_neither_slide_nor_sink_and_each_footfall_is_an_event() {
    let glb = crate::creature::glb();
    let events = Animated::read(&Document::parse(glb.clone(), None).unwrap(), &[]).unwrap().clips;
    let file = clips::Animated::open(Folder::with(glb).path("in.glb"));
    for (gait, events) in [WALK, RUN].iter().zip(events) {
        let clip = file.clip(gait.name);
        let world = |phase: f64| file.world(&file.sample(clip, phase * clip.duration));
        for (start, end) in world(0.0).iter().zip(world(1.0)) {
            assert!(start.abs_diff_eq(end, 1e-6), "{} does not loop", gait.name);
        }
        assert_eq!(events.events.len(), 2);
        for (event, (side, out)) in events.events.iter().zip([("L", 0.025), ("R", -0.025)]) {
            assert_eq!(event.name, format!("step.{side}"));
            let (foot, toe) = (file.node(&format!("foot.{side}")), dvec3(out, -0.002, 0.095));
            // The heel's and the toe's places over the ground, less what they have rolled.
            let balls = |phase: f64| {
                let matrix = world((phase + event.time / clip.duration).fract())[foot];
                let rolled = RADIUS * matrix.y_axis.z.asin();
                let balls = [DVec3::ZERO, toe].map(|ball| matrix.transform_point3(ball));
                [0, 1].map(|at| {
                    balls[at] + dvec3(0.0, -RADIUS - CLEARANCE[at], gait.stride * phase - rolled)
                })
            };
            let (planted, mut lift) = (balls(0.3 * gait.stance), 0.0_f64);
            for phase in (0..STEPS).map(|step| step as f64 / STEPS as f64) {
                let balls = balls(phase);
                let lower = usize::from(balls[1].y < balls[0].y);
                assert!(balls[lower].y > -0.002, "{} sinks at {phase}", gait.name);
                lift = lift.max(balls[lower].y);
                if phase < gait.stance - 0.02 {
                    assert_near(balls[lower], planted[lower].with_y(0.0), 0.003);
                }
            }
            assert!(lift > 0.03, "{} shuffles", gait.name);
        }
    }
}
