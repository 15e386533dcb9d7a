// Rounds of picks among a pool of pixels, by one work-group. The pool holds every pixel whose score
// reached a bar, so no other can outrank one that is still clearly above it. Each item keeps the
// counts of its pixels' lines in registers, so that a round waits for global memory only on a tie.

#include "lazy.h"

// Contests for the lines of one direction. Lines that share one only wait for each other.
#define SLOTS (POOL / 4)
#define NO_LINE (-1)

typedef struct {
    uint size, pixels[POOL];
    Contest contests[4 * SLOTS];
    int picked_lines[4 * SLOTS];  // in the last round
    uint last_round;              // that made a pick
} Pool;

typedef struct {
    int row, column;
    Line lines[4];
    float score;  // under the bar once the pixel is out of play
} Entry;

#define MY_ENTRIES ((POOL + GROUP - 1) / GROUP)
#define FOR_MY_ENTRIES(k) _Pragma("unroll 2") for (uint k = 0; k < MY_ENTRIES; ++k)
#define FOR_MY_SLOTS(slot) \
    _Pragma("unroll 1") for (uint slot = get_local_id(0); slot < 4 * SLOTS; slot += GROUP)

INLINE int line_of(Board board, const Entry* entry, int direction) {
    return line_through(board, direction, entry->row, entry->column);
}

INLINE uint slot_of(Board board, const Entry* entry, int direction) {
    return direction * SLOTS + (uint)line_of(board, entry, direction) % SLOTS;
}

// Follows the last round's picks, and offers the new score to the pixel's four contests.
INLINE void bid(Board board, LOCAL_POINTER Pool* pool, Entry* entry, float bar) {
    float numerator = 1.0f, denominator = 1.0f;
    FOR_EACH_DIRECTION(direction) {
        const uint picks = pool->picked_lines[slot_of(board, entry, direction)] ==
                           line_of(board, entry, direction);
        numerator *= entry->lines[direction].unplaced -= picks;
        denominator *= entry->lines[direction].unset -= picks;
    }
    entry->score = numerator / denominator;
    if (entry->score >= bar) {
        FOR_EACH_DIRECTION(direction) {
            atomic_max(&pool->contests[slot_of(board, entry, direction)].top,
                       as_uint(entry->score));
        }
    }
}

INLINE void compete_for_lines(Board board, LOCAL_POINTER Pool* pool, const Entry* entry) {
    float tops[4];
    FOR_EACH_DIRECTION(direction) {
        tops[direction] = as_float(pool->contests[slot_of(board, entry, direction)].top);
    }
    FOR_EACH_DIRECTION(direction) {
        if (entry->score >= tops[direction] * NEAR_SHARE) {
            compete(board, pool->contests + slot_of(board, entry, direction), entry->row,
                    entry->column);
        }
    }
}

INLINE void place_if_leading(Board board, LOCAL_POINTER Pool* pool, Entry* entry, uint round) {
    bool leads = true;
    FOR_EACH_DIRECTION(direction) {
        leads &= pool->contests[slot_of(board, entry, direction)].winner ==
                 pixel_at(board, entry->row, entry->column);
    }
    if (leads) {
        place_on_lines(board, entry->row, entry->column, entry->lines);
        FOR_EACH_DIRECTION(direction) {
            pool->picked_lines[slot_of(board, entry, direction)] = line_of(board, entry, direction);
        }
        entry->score = 0.0f;
        atomic_xchg(&pool->last_round, round);
    }
}

INLINE void load_entries(Board board, LOCAL_POINTER const Pool* pool, Entry* mine) {
    const uint size = pool->size;
    FOR_MY_ENTRIES(k) {
        const uint index = k * GROUP + get_local_id(0);
        mine[k].score = index < size ? 1.0f : 0.0f;
        if (index < size) {
            // A row's pixels arrive together. A prime step parts them, or a warp's bids would
            // queue.
            const uint pixel = pool->pixels[index * 1000003 % size];
            mine[k].row = pixel / board.columns;
            mine[k].column = pixel % board.columns;
            read_lines(board, mine[k].row, mine[k].column, mine[k].lines);
        }
    }
}

// Plays until a round makes no pick. Each third of a round clears what the next will write.
INLINE void play_rounds(Board board, LOCAL_POINTER Pool* pool, float bar) {
    Entry mine[MY_ENTRIES];
    load_entries(board, pool, mine);
    FOR_MY_SLOTS(slot) {
        pool->contests[slot].top = 0;
        pool->picked_lines[slot] = NO_LINE;
    }
    uint round = 0;
    if (get_local_id(0) == 0) {
        pool->last_round = round;
    }
    barrier(ALL_MEMORY);
    do {
        ++round;
        FOR_MY_ENTRIES(k) {
            if (mine[k].score >= bar) {
                bid(board, pool, mine + k, bar);
            }
        }
        FOR_MY_SLOTS(slot) {
            pool->contests[slot].winner = NO_PIXEL;
        }
        barrier(ALL_MEMORY);
        FOR_MY_ENTRIES(k) {
            if (mine[k].score >= bar) {
                compete_for_lines(board, pool, mine + k);
            }
        }
        FOR_MY_SLOTS(slot) {
            pool->picked_lines[slot] = NO_LINE;
        }
        barrier(ALL_MEMORY);
        FOR_MY_ENTRIES(k) {
            if (mine[k].score * NEAR_SHARE >= bar) {
                place_if_leading(board, pool, mine + k, round);
            }
        }
        FOR_MY_SLOTS(slot) {
            pool->contests[slot].top = 0;
        }
        barrier(ALL_MEMORY);
    } while (pool->last_round == round);
}
