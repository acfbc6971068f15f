/** The sizing functions of rings and ribbons, for static arrays. A triangle takes three indices. */
#define SINEW_RING_VERTICES_LEN(hull_count, cover_corners) ((hull_count) * 3 + 1 + (cover_corners) * 4)
#define SINEW_RING_TRIANGLES_LEN(hull_count, cover_corners) ((hull_count) * 5 + (cover_corners) * 4)
#define SINEW_RIBBON_VERTICES_LEN(rows) ((rows) * 2)
#define SINEW_RIBBON_TRIANGLES_LEN(rows) (((rows) - 1) * 2)
