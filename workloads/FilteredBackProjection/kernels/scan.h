// What every back-projection kernel is given. A pixel at (x, y) from the middle of the slice, with
// y downwards, projects onto the detector at x cos - y sin + center.

#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8

// Fixed-point positions have a whole upper word and a fraction in the lower.
#define FIXED_ONE 0x1p32f

// A direction, and the rows of the sinogram that it serves. Only symmetry.h uses all four.
typedef struct {
    int4 rows;
    float2 direction;  // cosine and sine
    int2 fixed;        // the same, times 2^30
} View;

typedef struct {
    int angles;
    int detectors;
    long center;  // in fixed point
    int view_count;
    __global const View* views;
    __global const float* filtered;
    __global float* slice;
} Scan;

#define SCAN_PARAMETERS                                                                          \
    int angles, int detectors, long center, int view_count, __global const View *restrict views, \
        __global const float *restrict filtered, __global float *restrict slice
#define SCAN \
    { angles, detectors, center, view_count, views, filtered, slice }

// A small slice has too few tiles to fill a device, so the third dimension shares out the views.
INLINE int first_view(Scan scan) {
    return (uint)get_group_id(2) * scan.view_count / (uint)get_num_groups(2);
}

INLINE int end_view(Scan scan) {
    return ((uint)get_group_id(2) + 1) * scan.view_count / (uint)get_num_groups(2);
}

INLINE float position_of(Scan scan, int row, int column, float2 direction) {
    const int middle = scan.detectors / 2;
    return (column - middle) * direction.x +
           (scan.center * (1 / FIXED_ONE) - (row - middle) * direction.y);
}

// A float cannot place a pixel well enough on a very wide detector.
INLINE long fixed_position_of(Scan scan, int row, int column, View view) {
    const int middle = scan.detectors / 2;
    return scan.center +
           4 * ((long)(column - middle) * view.fixed.x - (long)(row - middle) * view.fixed.y);
}

// Zero beyond the ends of the detector.
INLINE float sample_at(Scan scan, int angle, int detector) {
    const bool inside = (uint)detector < (uint)scan.detectors;
    return inside ? scan.filtered[angle * scan.detectors + detector] : 0.0f;
}

INLINE float interpolate(Scan scan, int angle, float position) {
    const int left = (int)floor(position);
    const float value = sample_at(scan, angle, left);
    return value + (position - left) * (sample_at(scan, angle, left + 1) - value);
}

INLINE void store_pixel(Scan scan, int row, int column, float sum) {
    if (row < scan.detectors && column < scan.detectors) {
        scan.slice[row * scan.detectors + column] = sum * (M_PI_F / scan.angles);
    }
}

// Where an item takes PIXELS pixels, they lie in one column, GROUP_HEIGHT rows apart.
#ifdef PIXELS

#define TILE_HEIGHT (GROUP_HEIGHT * PIXELS)

INLINE int first_row(void) {
    return get_group_id(1) * TILE_HEIGHT + get_local_id(1);
}

INLINE void store_pixels(Scan scan, const float* sums) {
#pragma unroll
    for (int pixel = 0; pixel < PIXELS; ++pixel) {
        store_pixel(scan, first_row() + pixel * GROUP_HEIGHT, get_global_id(0), sums[pixel]);
    }
}

#endif
