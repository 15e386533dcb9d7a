#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "workloads/DenseMatVec/problem.hpp"
#include "workloads/DenseMatVec/tiling.hpp"

namespace bemap::matvec {

/// The same as Shape in kernels/matrix.h.
struct Shape {
    std::uint32_t outputs;
    std::uint32_t terms;
    std::uint32_t pitch;
    float scale;
    float zero;
};

/// The arguments that every kernel takes after the matrix.
struct Vectors {
    Buffer<float> x;
    Buffer<float> y;
    Shape shape;
};

/// Zeros lengthen x to `x_length`. Sets the defines of kernels/matrix.h too.
[[nodiscard]] Vectors upload_vectors(const Problem& problem, StageContext& stage, std::size_t pitch,
                                     std::size_t x_length = 0);

/// The matrix, with its rows `pitch` elements apart, and `zeros` more elements after them.
[[nodiscard]] Memory upload_rows(const Problem& problem, StageContext& stage, std::size_t pitch,
                                 std::size_t zeros = 0);

/// Sets the defines of kernels/tile.h.
void define_tiling(StageContext& stage, const Tiling& tiling);

/// The launch of `multiply`, given the buffer that it is to write.
using Multiply = std::function<Step(const Buffer<float>&)>;

/// Multiplies into y, or into `splits` partial results that add_spans of kernels/spans.h adds up.
[[nodiscard]] Step launch_spans(StageContext& stage, const Multiply& multiply,
                                const Buffer<float>& y, std::size_t splits, std::size_t group);

/// Whether a band of whole rows fits a work-group.
[[nodiscard]] bool fits_flat_stream(const Problem& problem, const DeviceInfo& device);
[[nodiscard]] Step prepare_flat_stream(const Problem& problem, StageContext& stage);
[[nodiscard]] Step prepare_cpu_vectors(const Problem& problem, StageContext& stage);

[[nodiscard]] inline std::uint32_t word(std::size_t count) {
    return static_cast<std::uint32_t>(count);
}

}  // namespace bemap::matvec
