/** An initialiser for a leg whose knee bends as it does in the rest pose, by `min` to `max`, which
 * are constants in degrees. */
#define SINEW_LEG(hip, knee, ankle, min, max) \
    {(hip), (knee), (ankle), 0, {0, 0, 0}, SINEW_DEG(min), SINEW_DEG(max)}

/** An initialiser for a joint of a gaze, from constants: `SINEW_GAZE_JOINT(5, 0.5, 45, 35)`. */
#define SINEW_GAZE_JOINT(joint, weight, max_yaw, max_pitch) \
    {(joint), 0, SINEW_FX(weight), SINEW_DEG(max_yaw), SINEW_DEG(max_pitch)}
