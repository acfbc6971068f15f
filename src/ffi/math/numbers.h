/** 1 as a sinew_fx. */
#define SINEW_FX_ONE 65536

/** 1 as a sinew_unit. */
#define SINEW_UNIT_ONE 1073741824

/** A full turn as a sinew_angle. */
#define SINEW_TURN 16777216

/** The nearest int32_t to a constant. With these four the compiler does the work, so they bring no
 * floating point into a program; for values known only at run time use the conversions. */
#define SINEW_ROUND(x) ((int32_t)((x) < 0 ? (x) - 0.5 : (x) + 0.5))

/** A constant sinew_fx: SINEW_FX(0.25). */
#define SINEW_FX(x) SINEW_ROUND((x) * 65536.0)

/** A constant sinew_unit: SINEW_UNIT(0.7071068). */
#define SINEW_UNIT(x) SINEW_ROUND((x) * 1073741824.0)

/** A constant sinew_angle, in degrees: SINEW_DEG(90). */
#define SINEW_DEG(x) SINEW_ROUND((x) * 16777216.0 / 360.0)
