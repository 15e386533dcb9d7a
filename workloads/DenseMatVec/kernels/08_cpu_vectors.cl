// For CPUs: a few long-running items, explicit vectors and no barriers. One core cannot keep the
// memory busy from one stream of addresses, so an item reads several rows at a time, taken from
// distant parts of its share. Short rows then still make that many unbroken streams for the
// prefetcher.
//
// A row's last vector may run on into the next row, or the zeros after the matrix. Those lanes meet
// zeros of x, or are not stored. Rows of a few vectors would spend their time on loop counters, so
// the host defines their length as SHORT_ROW.

#include "cpu_vector.h"

// With x, or the sums, these fit the eight ways of a first-level cache however far apart they are.
#define STREAMS 6
// Plain sums of this many steps stay accurate.
#define RUN 64

// What one item does: `count` outputs from `first` on, over the terms from `begin` to `end`.
typedef struct {
    uint first;
    uint count;
    uint begin;
    uint end;
    uint apart;     // rows from one stream to the next
    bool is_whole;  // these are all the terms
} Share;

#if TRANSPOSED

// Rows shorter than a vector count as one in blocks of eight, whose lanes meet different values of
// x.
#define BLOCK (SHORT_ROW > 0 && SHORT_ROW < 8 ? 8 : 1)
#define VECTORS ((SHORT_ROW ? BLOCK * SHORT_ROW + 7 : STRIP) / 8)

// A block of each stream.
typedef struct {
    __global const Element* rows[STREAMS];
    float factors[STREAMS][BLOCK];
} Turn;

INLINE void find_turn(__global const Element* matrix, __global const float* x, Shape shape,
                      Share share, uint step, Turn* turn) {
#pragma unroll
    for (uint s = 0; s < STREAMS; ++s) {
        const uint wanted = share.begin + s * share.apart + step;
        const ulong row = wanted < share.end ? wanted : share.begin + step;
        turn->rows[s] = matrix + row * shape.pitch + share.first;
#pragma unroll
        for (uint i = 0; i < BLOCK; ++i) {
            turn->factors[s][i] = x[row + i] * (wanted == row ? 1.0f : 0.0f);
        }
    }
}

INLINE float8 multiply_vector(const Turn* turn, uint vector, Shape shape) {
    float8 sum = 0.0f;
#pragma unroll
    for (uint s = 0; s < STREAMS; ++s) {
        float lanes[8];
#pragma unroll
        for (uint i = 0; i < 8; ++i) {
            lanes[i] = turn->factors[s][BLOCK > 1 ? (8 * vector + i) / max(SHORT_ROW, 1) : 0];
        }
        sum += vload8(0, lanes) * load8(turn->rows[s] + 8 * vector, shape);
    }
    return sum;
}

// The outputs are at most STRIP columns, whose sums stay in the first-level cache.
INLINE void multiply_share(__global const Element* matrix, __global const float* x,
                           __global float* y, Shape shape, Share share) {
    const uint vectors = SHORT_ROW ? VECTORS : (share.count + 7) / 8;
    const uint steps = min(share.apart, share.end - share.begin);
    Turn turn;
    // So few rows need no sums in memory.
    if (!SHORT_ROW && steps == 1) {
        find_turn(matrix, x, shape, share, 0, &turn);
        for (uint v = 0; v < vectors; ++v) {
            store8(shape.scale * multiply_vector(&turn, v, shape), y + 8 * v, share.count - 8 * v,
                   share.is_whole);
        }
        return;
    }
    float8 sums[VECTORS];
    float8 total[VECTORS];
    for (uint v = 0; v < vectors; ++v) {
        sums[v] = total[v] = 0.0f;
    }
    for (uint step = 0; step < steps; step += BLOCK) {
        find_turn(matrix, x, shape, share, step, &turn);
#if SHORT_ROW
#pragma unroll
#endif
        for (uint v = 0; v < vectors; ++v) {
            sums[v] += multiply_vector(&turn, v, shape);
        }
        if (step / BLOCK % RUN == RUN - 1) {
            // Compensated: what the total cannot take stays in the sum.
            for (uint v = 0; v < vectors; ++v) {
                const float8 more = total[v] + sums[v];
                sums[v] -= more - total[v];
                total[v] = more;
            }
        }
    }
#if SHORT_ROW
    for (uint column = 0; column < SHORT_ROW; ++column) {
        float sum = 0.0f;
        for (uint i = column; i < BLOCK * SHORT_ROW; i += SHORT_ROW) {
            sum += ((const float*)total)[i] + ((const float*)sums)[i];
        }
        y[column] = shape.scale * sum;
    }
#else
    for (uint v = 0; v < vectors; ++v) {
        store8(shape.scale * (total[v] + sums[v]), y + 8 * v, share.count - 8 * v, share.is_whole);
    }
#endif
}

#elif SHORT_ROW

// The rows that a stream takes in one turn: a cache line of y.
#define BLOCK 16

// The products of eight neighbouring rows with x.
INLINE float8 multiply_eight(__global const Element* rows, __global const float* x, Shape shape) {
#if SHORT_ROW < 4
    // A vector a row would be mostly empty, so gather a vector a column.
    float values[8 * SHORT_ROW];
#pragma unroll
    for (uint v = 0; v < SHORT_ROW; ++v) {
        vstore8(load8(rows + 8 * v, shape), v, values);
    }
    float8 sum = 0.0f;
#pragma unroll
    for (uint column = 0; column < SHORT_ROW; ++column) {
        float lanes[8];
#pragma unroll
        for (uint row = 0; row < 8; ++row) {
            lanes[row] = values[row * SHORT_ROW + column];
        }
        sum += vload8(0, lanes) * x[column];
    }
    return sum;
#else
    float8 parts[8] = {0.0f};
#pragma unroll
    for (uint row = 0; row < 8; ++row) {
#pragma unroll
        for (uint column = 0; column < SHORT_ROW; column += 8) {
            parts[row] += load8(rows + row * SHORT_ROW + column, shape) * vload8(0, x + column);
        }
    }
    return add_lanes(parts);
#endif
}

INLINE void multiply_share(__global const Element* matrix, __global const float* x,
                           __global float* y, Shape shape, Share share) {
    for (uint step = 0; step < share.apart; step += BLOCK) {
        for (uint top = step; top < share.count; top += share.apart) {
            for (uint row = top; row < min(top + BLOCK, share.count); row += 8) {
                const float8 sums =
                    multiply_eight(matrix + (ulong)(share.first + row) * SHORT_ROW, x, shape);
                store8(shape.scale * sums, y + row, share.count - row, true);
            }
        }
    }
}

#else

INLINE void multiply_share(__global const Element* matrix, __global const float* x,
                           __global float* y, Shape shape, Share share) {
    const uint apart = min(share.apart, (share.count + STREAMS - 1) / STREAMS | 1);
    for (uint step = 0; step < apart; ++step) {
        uint rows[STREAMS];
#pragma unroll
        for (uint s = 0; s < STREAMS; ++s) {
            rows[s] = min(s * apart + step, share.count - 1);
        }
        float8 total = 0.0f;
        float8 excess = 0.0f;
        for (ulong run = share.begin; run < share.end; run += 8 * RUN) {
            float8 parts[8] = {0.0f};
            for (ulong column = run; column < min(run + 8 * RUN, (ulong)share.end); column += 8) {
#pragma unroll
                for (uint s = 0; s < STREAMS; ++s) {
                    const ulong start = (ulong)(share.first + rows[s]) * shape.pitch;
                    parts[s] += load8(matrix + start + column, shape) * vload8(0, x + column);
                }
            }
            add8(&total, &excess, add_lanes(parts));
        }
        float totals[8];
        vstore8(shape.scale * total, 0, totals);
#pragma unroll
        for (uint s = 0; s < STREAMS; ++s) {
            y[rows[s]] = totals[s];
        }
    }
}

#endif

// The grid is tiles of `size` outputs by spans of `span` terms, and a group is one item. With one
// span, `partial` is y.
__kernel void multiply(__global const Element* restrict matrix, __global const float* restrict x,
                       __global float* restrict partial, Shape shape, uint size, uint span) {
    const uint first = get_group_id(0) * size;
    const uint begin = get_group_id(1) * span;
    const Share share = {first,
                         min(size, shape.outputs - first),
                         begin,
                         min(begin + span, shape.terms),
                         (TRANSPOSED ? span : size) / STREAMS,
                         span >= shape.terms};
    multiply_share(matrix, x, partial + get_group_id(1) * shape.outputs + first, shape, share);
}

__kernel void add_spans(__global const float* restrict partial, __global float* restrict y,
                        uint outputs, uint spans, uint size) {
    const uint first = get_group_id(0) * size;
    for (uint output = first; output < min(first + size, outputs); output += 8) {
        float8 total = 0.0f;
        float8 excess = 0.0f;
        for (ulong span = 0; span < spans; ++span) {
            add8(&total, &excess, vload8(0, partial + span * outputs + output));
        }
        store8(total, y + output, outputs - output, true);
    }
}
