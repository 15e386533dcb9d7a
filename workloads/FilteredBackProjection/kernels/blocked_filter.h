// The ramp filter as a blocked matrix product: an item keeps FILTER_RUN outputs of FILTER_ROWS rows
// in registers, so that each sample and weight that it loads is used many times.
//
// Summing by parts removes the cancellation, and with it the need for a compensated sum:
//     out[i] = bend[i] + sum over q of weight[q] difference[i - 2q]
//     bend[i] = (2 in[i] - in[i - 1] - in[i + 1]) / 8      difference[i] = in[i + 1] - in[i - 1]
// Both arrays are transposed, so that neighbouring items load neighbouring rows, and start at
// i = -2, so that they hold `pairs` samples of each parity.

#if ON_CPU
#define FILTER_ROWS 8
#define FILTER_RUN 8
typedef float8 Rows;
#else
#define FILTER_ROWS 4
#define FILTER_RUN 16
typedef float4 Rows;
#endif

// An odd number on a CPU, whose cache has few places for lines that lie a power of two apart.
INLINE int count_bundles(int angles) {
    return (angles + FILTER_ROWS - 1) / FILTER_ROWS | ON_CPU;
}

INLINE float input_at(__global const float* sinogram, int angles, int detectors, int angle,
                      int at) {
    return angle < angles && (uint)at < (uint)detectors ? sinogram[angle * detectors + at] : 0.0f;
}

__kernel void differentiate(__global const float* restrict sinogram, __global float* differences,
                            __global float* bends, __global float* filtered, int angles,
                            int detectors, int pairs) {
    const int padded_angles = count_bundles(angles) * FILTER_ROWS;
    const int angle = get_global_id(0);
    const int index = get_global_id(1);
    if (angle < padded_angles && index < 2 * pairs) {
        const float before = input_at(sinogram, angles, detectors, angle, index - 3);
        const float here = input_at(sinogram, angles, detectors, angle, index - 2);
        const float after = input_at(sinogram, angles, detectors, angle, index - 1);
        differences[index * padded_angles + angle] = after - before;
        bends[index * padded_angles + angle] = ((here - before) + (here - after)) * 0.125f;
    }
}

__kernel void filter_blocks(__global const float* restrict weights,
                            __global const Rows* restrict differences,
                            __global const Rows* restrict bends, __global float* restrict filtered,
                            int angles, int detectors, int pairs) {
    const int bundles = count_bundles(angles);
    const int bundle = get_global_id(0);
    const int parity = get_global_id(1) % 2;
    const int first_pair = get_global_id(1) / 2 * FILTER_RUN;
    if (bundle >= bundles || 2 * first_pair + parity >= detectors) {
        return;
    }
    Rows sums[FILTER_RUN];
#pragma unroll
    for (int to = 0; to < FILTER_RUN; ++to) {
        sums[to] = bends[(2 * min(first_pair + to + 1, pairs - 1) + parity) * bundles + bundle];
    }
    for (int block = 0; block < pairs; block += FILTER_RUN) {
        __global const float* weight = weights + (pairs + first_pair + 1 - block);
#pragma unroll
        for (int from = 0; from < FILTER_RUN; ++from) {
            const Rows difference = differences[(2 * (block + from) + parity) * bundles + bundle];
#pragma unroll
            for (int to = 0; to < FILTER_RUN; ++to) {
                sums[to] += difference * weight[to - from];
            }
        }
    }
#pragma unroll
    for (int row = 0; row < FILTER_ROWS; ++row) {
        const int angle = bundle * FILTER_ROWS + row;
#pragma unroll
        for (int to = 0; to < FILTER_RUN; ++to) {
            const int detector = 2 * (first_pair + to) + parity;
            if (angle < angles && detector < detectors) {
                filtered[angle * detectors + detector] = ((const float*)&sums[to])[row];
            }
        }
    }
}
