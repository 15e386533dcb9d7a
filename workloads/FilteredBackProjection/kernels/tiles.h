// A work-group's tile of pixels projects onto a short window of the detector. This holds the
// windows of CHUNK views in local memory, as each sample's value and the slope to the next.
// Include it after the type Bundle and its reader, bundle_at, and after WINDOW, the most samples
// that a tile can span.

#include "scan.h"

typedef struct {
    Bundle values[CHUNK * WINDOW];
    Bundle slopes[CHUNK * WINDOW];
    float4 views[CHUNK];  // cosine, sine, and the position of the tile's first pixel in the window
} Windows;

// Loads the views from `first` on, and gives how many there are.
INLINE int load_windows(Scan scan, int first, LOCAL_POINTER Windows* windows) {
    const int count = min(CHUNK, end_view(scan) - first);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint entry = get_local_id(1) * GROUP_WIDTH + get_local_id(0); entry < count * WINDOW;
         entry += GROUP_WIDTH * GROUP_HEIGHT) {
        const View view = scan.views[first + entry / WINDOW];
        const float2 direction = view.direction;
        const long corner = fixed_position_of(scan, get_group_id(1) * TILE_HEIGHT,
                                              get_group_id(0) * GROUP_WIDTH, view);
        const float fraction = (uint)corner * (1 / FIXED_ONE);
        // From the sample under the corner, with half a sample to spare against rounding.
        const int start = (int)floor(fraction + min(direction.x, 0.0f) * (GROUP_WIDTH - 1) -
                                     direction.y * (TILE_HEIGHT - 1) - 0.5f);
        const int detector = (int)(corner >> 32) + start + (int)(entry % WINDOW);
        const Bundle value = bundle_at(scan, view, detector);
        windows->values[entry] = value;
        windows->slopes[entry] = bundle_at(scan, view, detector + 1) - value;
        if (entry % WINDOW == 0) {
            windows->views[entry / WINDOW] =
                make_float4(direction.x, direction.y, fraction - start, 0.0f);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return count;
}

// Adds every view to the PIXELS pixels of this item.
INLINE void sum_pixels(Scan scan, LOCAL_POINTER Windows* windows, Bundle* sums) {
    const float x = get_local_id(0);
    const float y = get_local_id(1);
    for (int first = first_view(scan); first < end_view(scan); first += CHUNK) {
        const int count = load_windows(scan, first, windows);
        for (int slot = 0; slot < count; ++slot) {
            const float4 view = windows->views[slot];
            const float top = view.z + x * view.x - y * view.y;
#pragma unroll
            for (int pixel = 0; pixel < PIXELS; ++pixel) {
                const float position = top - pixel * GROUP_HEIGHT * view.y;
                const int left = (int)position;
                sums[pixel] += windows->values[slot * WINDOW + left];
                sums[pixel] += windows->slopes[slot * WINDOW + left] * (position - left);
            }
        }
    }
}
