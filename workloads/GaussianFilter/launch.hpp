#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "workloads/GaussianFilter/problem.hpp"

// The pieces that every stage's launch code is made of.

namespace bemap::gaussian {

/// The images, with the size that every kernel takes: samples in a row, and rows.
struct Images {
    Buffer<std::uint8_t> input;
    Buffer<std::uint8_t> output;
    int width = 0;
    int height = 0;
};

/// Also defines CHANNELS.
[[nodiscard]] Images upload(const Problem& problem, StageContext& stage);

template <class... Extra>
[[nodiscard]] Kernel blur_kernel(const Problem& problem, StageContext& stage,
                                 const Extra&... extra) {
    const Images images = upload(problem, stage);
    return stage.kernel("blur", images.input, images.output, images.width, images.height, extra...);
}

/// A group for each tile of the image, whose size is in samples and rows.
[[nodiscard]] Step over_tiles(const Kernel& kernel, const Problem& problem, const Range& tile,
                              const Range& group);

/// The most rows that a strip may have: ROWS, or more for a long blur, since a strip also reads a
/// radius above and below itself.
[[nodiscard]] std::size_t most_strip_rows(const Problem& problem, const StageContext& stage);

/// As many rows as still give every compute unit work.
[[nodiscard]] std::size_t strip_rows(const Problem& problem, const StageContext& stage,
                                     std::size_t columns, std::size_t group);

/// For a kernel whose groups walk down strips, and that is told their rows after the image's size.
template <class... Extra>
[[nodiscard]] Step over_strips(const Problem& problem, StageContext& stage, std::size_t columns,
                               std::size_t group, const Extra&... extra) {
    const std::size_t rows = strip_rows(problem, stage, columns, group);
    const Kernel kernel = blur_kernel(problem, stage, static_cast<int>(rows), extra...);
    return over_tiles(kernel, problem, {columns, rows}, group);
}

/// Defines RADIUS, and WEIGHTS as floats.
void define_weights(const Problem& problem, StageContext& stage);
void define_aligned(const Problem& problem, StageContext& stage);
void define_list(StageContext& stage, const std::string& name,
                 std::span<const std::uint16_t> values);

// Each of these skips the stage, with the reason.
void require_radius(const Problem& problem, std::size_t longest);
void require_local_memory(const StageContext& stage, std::size_t bytes);
void require_within_tolerance(double error_before_rounding);

}  // namespace bemap::gaussian
