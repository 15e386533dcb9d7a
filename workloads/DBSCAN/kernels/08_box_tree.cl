// A crowded cell still costs its size squared whenever its points are not neighbours, as with two
// clumps just over eps apart. If cells are crowded, sort their points along a Z curve too, and put
// a box around every 8, 64, 512... consecutive points. A box out of reach is passed in one step,
// and one wholly in reach is counted in one. The host builds this file twice, with CROWDED 0 and 1,
// so points that are not crowded pay nothing for the tree.

#if CROWDED
#define OWN_SPAN_SEARCH
#define SEARCHED_AT_ONCE NONE
#endif
#include "07_strands.cl"

#if CROWDED
#include "boxes.h"

#define TRIED_FIRST 16

// Walks a span from its end. At each place it tries the largest box that ends there, and then
// smaller ones until one decides; level 0 is a single point. Gives the count of points in reach,
// at most `wanted` or a box more, and leaves the span's end at the last of them that it took in.
INLINE uint descend(const Grid* grid, Point point, Span* span, uint wanted, bool whole_boxes) {
    uint found = 0;
    uint level = largest_level(span->end);
    while (span->end > span->begin && found < wanted) {
        const uint passed = min(box_size(level), span->end - span->begin);
        if (level == 0) {
            found += in_reach(&grid->rules, point, grid->points[span->end - 1]);
        } else {
            __global const Point* box = grid->boxes + box_at(grid->rules.count, level, span->end);
            if (in_reach(&grid->rules, point, nearest_in_box(point, box))) {
                if (!whole_boxes || !in_reach(&grid->rules, point, farthest_in_box(point, box))) {
                    --level;
                    continue;
                }
                found += passed;
            }
        }
        span->end -= passed;
        level = largest_level(span->end);
    }
    return found;
}

// A count starts beside the point itself, where the next few points mostly settle it.
INLINE uint count_in_span(const Grid* grid, Point point, Span span, uint found) {
    const uint wanted = grid->rules.min_points;
    for (uint tried = 0; tried < TRIED_FIRST && span.begin < span.end && found < wanted;
         tried += BATCH) {
        const uint length = min(span.end - span.begin, BATCH);
        found += popcount(reach_bits(grid, point, span.begin, length));
        span.begin += length;
    }
    return found >= wanted ? found : found + descend(grid, point, &span, wanted - found, true);
}

INLINE bool find_last(const Grid* grid, Point point, Span* span) {
    return descend(grid, point, span, 1, false) != 0;
}
#endif
