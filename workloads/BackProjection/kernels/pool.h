// Rounds of picks among a pool of pixels, by one work-group. The pool holds every pixel whose score
// reached a bar, so no other can outrank one that is still clearly above it.

#include "lazy.h"

// Contests for the lines of one direction. Lines that share one only wait for each other.
#define SLOTS (POOL / 4)

typedef struct {
    Contest of_lines[4 * SLOTS];
    int rows[POOL], columns[POOL];
    float scores[POOL];
    uint last_round;  // that made a pick
} Pool;

#define FOR_MY_SHARE(index, count) \
    _Pragma("unroll 1") for (uint index = get_local_id(0); index < (count); index += GROUP)

INLINE LOCAL_POINTER Contest* contest_for(Board board, LOCAL_POINTER Pool* pool, int direction,
                                          int row, int column) {
    return pool->of_lines + direction * SLOTS +
           (uint)line_through(board, direction, row, column) % SLOTS;
}

INLINE void bid(Board board, LOCAL_POINTER Pool* pool, uint entry, float bar) {
    const int row = pool->rows[entry], column = pool->columns[entry];
    const float score = score_of(board, row, column);
    pool->scores[entry] = score;
    if (score >= bar) {
        FOR_EACH_DIRECTION(direction) {
            atomic_max(&contest_for(board, pool, direction, row, column)->top, as_uint(score));
        }
    }
}

INLINE void compete_for_lines(Board board, LOCAL_POINTER Pool* pool, uint entry) {
    const int row = pool->rows[entry], column = pool->columns[entry];
    const float score = pool->scores[entry];
    FOR_EACH_DIRECTION(direction) {
        LOCAL_POINTER Contest* contest = contest_for(board, pool, direction, row, column);
        if (score >= as_float(contest->top) * NEAR_SHARE) {
            compete(board, contest, row, column);
        }
    }
}

INLINE bool place_if_leading(Board board, LOCAL_POINTER Pool* pool, uint entry) {
    const int row = pool->rows[entry], column = pool->columns[entry];
    bool leads = true;
    FOR_EACH_DIRECTION(direction) {
        leads &= contest_for(board, pool, direction, row, column)->winner ==
                 pixel_at(board, row, column);
    }
    if (leads) {
        place(board, row, column);
    }
    return leads;
}

INLINE void load_pool(Board board, LOCAL_POINTER Pool* pool, __global const uint* pixels, uint size,
                      float bar) {
    FOR_MY_SHARE(entry, size) {
        // A row's pixels arrive together. A prime step parts them, or a warp's bids would queue.
        const uint pixel = pixels[entry * 1000003 % size];
        pool->rows[entry] = pixel / board.columns;
        pool->columns[entry] = pixel % board.columns;
        pool->scores[entry] = bar;
    }
    FOR_MY_SHARE(slot, 4 * SLOTS) {
        pool->of_lines[slot].top = 0;
    }
    if (get_local_id(0) == 0) {
        pool->last_round = 0;
    }
    barrier(ALL_MEMORY);
}

// Plays until a round makes no pick.
INLINE void play_rounds(Board board, LOCAL_POINTER Pool* pool, uint size, float bar) {
    uint round = 0;
    do {
        ++round;
        FOR_MY_SHARE(entry, size) {
            if (pool->scores[entry] >= bar) {
                bid(board, pool, entry, bar);
            }
        }
        FOR_MY_SHARE(slot, 4 * SLOTS) {
            pool->of_lines[slot].winner = NO_PIXEL;
        }
        barrier(ALL_MEMORY);
        FOR_MY_SHARE(entry, size) {
            if (pool->scores[entry] >= bar) {
                compete_for_lines(board, pool, entry);
            }
        }
        barrier(ALL_MEMORY);
        FOR_MY_SHARE(entry, size) {
            if (pool->scores[entry] * NEAR_SHARE >= bar && place_if_leading(board, pool, entry)) {
                atomic_xchg(&pool->last_round, round);
            }
        }
        FOR_MY_SHARE(slot, 4 * SLOTS) {
            pool->of_lines[slot].top = 0;
        }
        barrier(ALL_MEMORY);
    } while (pool->last_round == round);
}
