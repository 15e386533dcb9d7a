// Stores slabs of results. A store to part of a 32-byte sector is slow, so there are few of those.

#include "slabs.h"

// Bytes from row to row in local memory, and the chunks after the last row that may be read.
#define OUT_PITCH (SLAB_COLUMNS | 16)
#define OUT_SPARE 2

// Where an item's row of the next slab goes, and where it is in the first slab of local memory.
typedef struct {
    long to;
    LOCAL_POINTER const uchar* from;
    int rows_left, place;
} Storer;

INLINE Storer storer_of(Slab slab, LOCAL_POINTER uchar* out) {
    const Mover mover = this_mover();
    const int y = slab.top + mover.row;
    const Storer storer = {(long)y * slab.width + slab.left,
                           kept_place(out + mover.row * OUT_PITCH), slab.height - y, mover.place};
    return storer;
}

// Stores what lies before and after the whole sectors of a row.
INLINE void store_ends(__global uchar* to, LOCAL_POINTER const uchar* from, uint head, int whole,
                       int columns, uint place) {
    if (columns == SLAB_COLUMNS && MOVERS >= 8) {
        // Together they are seven words and four samples.
        const uint word = head % 4 + 4 * place;
        const uint x = word < head ? word : word + SLAB_COLUMNS - 32;
        const uint sample = place < head % 4 ? place : place + SLAB_COLUMNS - 4;
        const uint value = skewed_word(from + (x & ~3u), x);
        if (place < 7) {
            *(__global uint*)(to + x) = value;
        }
        if (place < 4) {
            to[sample] = from[sample];
        }
        return;
    }
#pragma unroll 1
    for (int i = place; i < columns - whole; i += MOVERS) {
        const int x = i < head ? i : i + whole;
        to[x] = from[x];
    }
}

// Stores the strip's next slab, from slab `slot` of local memory. A row has `head` samples before
// its first whole sector, and `whole` samples in such sectors.
INLINE void store_slab(Storer* storer, Slab slab, __global uchar* blurred, uint slot) {
    const int columns = min(SLAB_COLUMNS, slab.width - slab.left);
    LOCAL_POINTER const uchar* from = storer->from + slot * 16 * OUT_PITCH;
    const uint head = ALIGNED ? 0 : -(uint)storer->to % 32;
    const int whole = ALIGNED ? columns : max(columns - (int)head, 0) & ~31;
    const uint x = 16 * storer->place;
    if (storer->rows_left > 0) {
#pragma unroll
        for (int i = 0; i < SLAB_COLUMNS; i += 16 * MOVERS) {
            LOCAL_POINTER const uchar* first = from + (head & ~3u) + x + i;
            const uint4 chunk =
                ALIGNED ? *(LOCAL_POINTER const uint4*)first
                        : make_uint4(skewed_word(first, head), skewed_word(first + 4, head),
                                     skewed_word(first + 8, head), skewed_word(first + 12, head));
            if ((int)x + i < whole) {
                *(__global uint4*)(blurred + storer->to + (head + x) + i) = chunk;
            }
        }
        if (!ALIGNED) {
            store_ends(blurred + storer->to, from, head, whole, columns, storer->place);
        }
    }
    storer->to += 16l * slab.width;
    storer->rows_left -= 16;
}
