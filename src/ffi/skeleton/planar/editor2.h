/** An initialiser for an empty editor over three arrays of `capacity` elements each. */
#define SINEW_EDITOR2(bones, pose, nodes, capacity) {(bones), (pose), (nodes), (capacity), {0, 0, 0, 0, 0}}
