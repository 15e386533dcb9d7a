// A binary search is some twenty loads, each waiting for the last. Instead, keep a bit for every
// key that has points. An empty row then costs one look at its bits, and for any other the rank of
// a cell's bit in its word leads to where its points start. That is two bits a key.

#define OWN_CELLS_BETWEEN
#include "04_early_stop.cl"

// A word has no more cells than points. So its cells' entries in cell_starts can begin at the index
// of its first point, and no scan is needed to place them.
// This is the entry that follows those of the cells in `mask`.
INLINE uint entry_after(CellWord word, uint mask) {
    return word.first_point + popcount(word.bits & mask);
}

__kernel void mark_cells(uint count, __global const uint* restrict keys, __global CellWord* words,
                         __global uint* restrict cell_starts) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const uint key = keys[i], before = i == 0 ? ~key : keys[i - 1];
    if (key != before) {
        atomic_or(&words[key / 32].bits, 1u << key % 32);
    }
    if (key / 32 != before / 32) {
        words[key / 32].first_point = i;
        cell_starts[i] = i;
    }
}

// The last point of a cell writes where the next cell starts.
__kernel void list_cells(uint count, __global const uint* restrict keys,
                         __global const CellWord* restrict words,
                         __global uint* restrict cell_starts) {
    const uint i = get_global_id(0);
    if (i < count && (i == count - 1 || keys[i + 1] != keys[i])) {
        cell_starts[entry_after(words[keys[i] / 32], ~0u >> (31 - keys[i] % 32))] = i + 1;
    }
}

// The keys lie in two words at most, and mostly these are the same one.
RETURNS_STRUCT Span cells_between(const Grid* grid, uint low, uint high) {
    const CellWord left = grid->cell_words[low / 32], right = grid->cell_words[high / 32];
    const uint from_low = ~0u << low % 32, to_high = ~0u >> (31 - high % 32);
    const bool one_word = low / 32 == high / 32;
    const uint in_left = left.bits & from_low & (one_word ? to_high : ~0u);
    const uint in_right = right.bits & to_high & (one_word ? from_low : ~0u);
    Span span = {0, 0};
    if ((in_left | in_right) != 0) {
        span.begin =
            grid->cell_starts[in_left != 0 ? entry_after(left, ~from_low) : right.first_point];
        span.end =
            grid->cell_starts[in_right != 0 ? entry_after(right, to_high) : entry_after(left, ~0u)];
    }
    return span;
}
