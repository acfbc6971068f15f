/** An initialiser for a sinew_servo from constants. Angles are in degrees, and a negative `ratio`
 * means reversed. A servo of 180 degrees that drives its joint directly has `zero` 90, `ratio` 1. */
#define SINEW_SERVO(channel, min_us, max_us, travel, zero, ratio, trim_us, min_angle, max_angle,   \
                    park, max_speed, max_acceleration)                                             \
    {SINEW_TABLE_VERSION, (channel), (min_us), (max_us), SINEW_DEG(travel), SINEW_DEG(zero),       \
     SINEW_FX((ratio) < 0 ? -(ratio) : (ratio)), (ratio) < 0, (trim_us), SINEW_DEG(min_angle),     \
     SINEW_DEG(max_angle), SINEW_DEG(park), SINEW_DEG(max_speed), SINEW_DEG(max_acceleration), 0,  \
     {{0, 0, 0}}, {0, 0}}

/** An initialiser for a sinew_servo with a linkage. After `point_count` come that many
 * SINEW_SERVO_POINT, by rising angle. */
#define SINEW_SERVO_CURVE(channel, min_us, max_us, trim_us, min_angle, max_angle, park, max_speed, \
                          max_acceleration, point_count, ...)                                      \
    {SINEW_TABLE_VERSION, (channel), (min_us), (max_us), 0, 0, SINEW_FX_ONE, 0, (trim_us),         \
     SINEW_DEG(min_angle), SINEW_DEG(max_angle), SINEW_DEG(park), SINEW_DEG(max_speed),            \
     SINEW_DEG(max_acceleration), (point_count), {__VA_ARGS__}, {0, 0}}

/** A measured point: the joint is at `degrees` when its servo gets `pulse_us`. */
#define SINEW_SERVO_POINT(degrees, pulse_us) {SINEW_DEG(degrees), (pulse_us), 0}
