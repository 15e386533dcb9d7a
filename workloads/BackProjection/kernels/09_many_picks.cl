// Most picks need not wait for one another. A pixel that outranks all others on its four lines will
// be picked before any of them, and no pick elsewhere changes its score. So all such pixels can be
// set at once, and the image is the same. The whole device gathers the best few thousand pixels,
// and one group plays rounds among them (pool.h): two launches then make about a hundred picks.

#include "pool.h"
#include "ties.h"

// How the next pool is gathered. It starts as zeros: all rows are searched and nothing is gathered.
typedef struct {
    float bar;
    float depth;  // how far the bar lies under the top score, in powers of two
    uint size;    // the pixels that reached the bar, which may be more than there is ROOM for
} Intake;

typedef struct __attribute__((aligned(8))) {
    float score;
    uint pixel;
} Gathered;

#define FIRST_DEPTH 0.5f
#define LEAST_DEPTH (4 * (1 - NEAR_SHARE))  // leaves the top clearly above the bar
#define MOST_DEPTH 3.0f

// A row's old best score is a bound, so rows under the bar are left as they are.
__kernel GROUP_SIZE(LANES, 1) void nominate(BOARD_PARAMETERS, __global Intake* intake,
                                            __global Gathered* gathered) {
    __local Contest contest;
    const Board board = BOARD;
    const int row = get_group_id(0);
    const float bar = intake->bar;
    if (fabs(nominees[row].score) < bar) {
        return;
    }
    search_row(board, row, &contest);
    if (bar > 0.0f && as_float(contest.top) >= bar) {
        for (int column = get_local_id(0); column < columns; column += LANES) {
            const Gathered found = {score_of(board, row, column), pixel_at(board, row, column)};
            const uint index = found.score >= bar ? atomic_inc(&intake->size) : ROOM;
            if (index < ROOM) {
                gathered[index] = found;
            }
        }
    }
}

// Lists the gathered pixels that reach a bar, as far as they fit the pool, and gives their count.
INLINE uint list_reaching(LOCAL_POINTER Pool* pool, __global const Gathered* gathered, uint size,
                          float bar) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        pool->size = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
    for (uint i = get_local_id(0); i < size; i += GROUP) {
        const Gathered one = gathered[i];
        const uint index = one.score >= bar ? atomic_inc(&pool->size) : POOL;
        if (index < POOL) {
            pool->pixels[index] = one.pixel;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return pool->size;
}

// If too many were gathered, raises the bar by bisection of its bits. Gives the pool's bar.
INLINE float fill_pool(LOCAL_POINTER Pool* pool, __global const Gathered* gathered, Intake intake,
                       float top) {
    uint low = as_uint(intake.bar), high = as_uint(top / NEAR_SHARE), bar = low;
    while (true) {
        const uint count = list_reaching(pool, gathered, intake.size, as_float(bar));
        if (count <= POOL && (count >= POOL / 4 || bar <= low + 1)) {
            return as_float(bar);
        }
        low = count > POOL ? bar : low;
        high = count > POOL ? high : bar;
        bar = low + (high - low + 1) / 2;
    }
}

// Aims at a whole pool. The count grows much faster than the depth, so the change is damped.
INLINE float next_depth(Intake last) {
    const float change = exp2(0.35f * log2(POOL / (float)max(last.size, 1u)));
    return clamp(last.depth * min(change, 2.0f), LEAST_DEPTH, MOST_DEPTH);
}

__kernel GROUP_SIZE(GROUP, 1) void pick(BOARD_PARAMETERS, __global uint* last_pick,
                                        __global Intake* intake,
                                        __global const Gathered* gathered) {
    __local Pool pool;
    __local Contest contest;
    __local uint next_tie;
    const Board board = BOARD;
    const Intake last = *intake;
    open_contest(&contest, get_local_id(0) == 0);
    const float threshold = agree_on_threshold(&contest, my_top_nominee(board), GROUP);
    const float top = as_float(contest.top);
    const bool fits = last.size <= ROOM;
    float bar = last.bar;
    const bool gathered_some = fits && last.size > 0;
    if (gathered_some) {
        bar = fill_pool(&pool, gathered, last, top);
    }
    // Whether the best pixel cannot be parted from more others than a pool holds.
    const bool tied = last.size > POOL && threshold >= last.bar &&
                      (fits ? bar > threshold * NEAR_SHARE : last.depth == LEAST_DEPTH);
    if (gathered_some && !tied) {
        play_rounds(board, &pool, bar);
    }
    if (tied) {
        barrier(CLK_LOCAL_MEM_FENCE);
        sweep_ties(board, find_best(board, &contest), threshold, &next_tie);
    }
    if (get_local_id(0) == 0) {
        const bool first = last.bar == 0.0f;
        const float depth = first ? FIRST_DEPTH : next_depth(last);
        const float ceiling = fits && !first ? min(top, bar) : top;
        const Intake next = {max(ceiling * exp2(-depth), FLT_MIN), depth, 0};
        *intake = next;
        *last_pick = top > 0.0f ? 0 : NO_PIXEL;
    }
}
