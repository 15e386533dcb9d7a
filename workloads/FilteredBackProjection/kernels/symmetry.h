// Four angles for the price of one position. These all project onto the same place:
//     (x, y) at a      (-x, y) at 180 - a      (y, -x) at 90 + a      (-y, -x) at 90 - a degrees
// So only views up to 45 degrees are walked, each over a bundle of four rows. An odd number of
// angles has only the first two, so there BUNDLE is 2 and the views go up to 90 degrees.
//
// The sums of a bundle belong to different pixels: they go to a plane each, which `combine` turns
// back and adds. A plane has an odd side, so that it is symmetric about the axis. The detector is
// never mirrored, so this holds for any centre.

#include "scan.h"

INLINE float sample_if_any(Scan scan, int angle, int detector) {
    return angle >= 0 ? sample_at(scan, angle, detector) : 0.0f;
}

#if BUNDLE == 4
typedef float4 Bundle;
#define MAKE_BUNDLE make_float4
// A tile spans the most at 45 degrees: its width and height times 0.71.
#define WINDOW ((GROUP_WIDTH + TILE_HEIGHT) * 23 / 32 + 3)
#else
typedef float2 Bundle;
#define MAKE_BUNDLE(x, y, z, w) make_float2(x, y)
// A tile spans its diagonal at most, which is shorter than this.
#define WINDOW (GROUP_WIDTH * 3 / 8 + TILE_HEIGHT + 4)
#endif

INLINE Bundle bundle_at(Scan scan, View view, int detector) {
    return MAKE_BUNDLE(
        sample_if_any(scan, view.rows.x, detector), sample_if_any(scan, view.rows.y, detector),
        sample_if_any(scan, view.rows.z, detector), sample_if_any(scan, view.rows.w, detector));
}

INLINE int plane_side(Scan scan) {
    return scan.detectors | 1;
}

// Rows start 32 bytes apart or a multiple of it. A GPU that writes less has to read the rest first.
INLINE size_t plane_index(Scan scan, int plane, int row, int column) {
    return (size_t)(plane * plane_side(scan) + row) * ((plane_side(scan) | 7) + 1) + column;
}

// Each share of the views (scan.h) has planes of its own.
INLINE __global float* own_place(Scan scan, __global float* planes, int k, int row, int column) {
    return planes + plane_index(scan, get_group_id(2) * BUNDLE + k, row, column);
}

INLINE void store_bundle(Scan scan, __global float* planes, int row, int column, Bundle sums) {
    if (row < plane_side(scan) && column < plane_side(scan)) {
#pragma unroll
        for (int k = 0; k < BUNDLE; ++k) {
            *own_place(scan, planes, k, row, column) = ((const float*)&sums)[k];
        }
    }
}

__kernel void combine(SCAN_PARAMETERS, __global const float* restrict planes, int shares) {
    const Scan scan = SCAN;
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    const int last = plane_side(scan) - 1;
    if (row < detectors && column < detectors) {
        float sum = 0.0f;
        for (int plane = 0; plane < shares * BUNDLE; plane += BUNDLE) {
            sum += planes[plane_index(scan, plane, row, column)] +
                   planes[plane_index(scan, plane + 1, row, last - column)];
            if (BUNDLE == 4) {
                sum += planes[plane_index(scan, plane + 2, column, last - row)] +
                       planes[plane_index(scan, plane + 3, last - column, last - row)];
            }
        }
        store_pixel(scan, row, column, sum);
    }
}
