#pragma once

#include "common/base/text.hpp"
#include "workloads/BackProjection/problem.hpp"

namespace bemap::backprojection {

/// A float score is within 2^-19 of the true one: four quotients of rounded counts, each good to
/// 2.5 ulps, and three products. So a pixel below this share of another's score cannot outrank it.
constexpr float near_share = 1 - 0x1p-17F;
constexpr std::size_t plain_group = 64;

/// The buffers of kernels/board.h.
class DeviceBoard {
public:
    DeviceBoard(const Problem& problem, StageContext& stage, std::size_t kept_scores = 1)
        : stage_(&stage),
          rows_(static_cast<int>(problem.rows)),
          columns_(static_cast<int>(problem.columns)),
          start_(stage.input(problem.lines)),
          lines_(stage.scratch<Line>(problem.lines.size())),
          ratios_(stage.scratch<float>(problem.lines.size())),
          nominees_(stage.scratch<std::array<std::uint32_t, 2>>(problem.rows)),
          image_(stage.output<std::uint8_t>(problem.pixels())),
          scores_(stage.scratch<float>(kept_scores)) {
        stage.define("NEAR_SHARE", float_literal(near_share));
    }

    /// A kernel that takes BOARD_PARAMETERS and then `more`.
    template <class... Args>
    [[nodiscard]] Kernel kernel(const std::string& name, const Args&... more) const {
        return stage_->kernel(name, rows_, columns_, lines_, ratios_, nominees_, image_, scores_,
                              more...);
    }

    [[nodiscard]] Step reset() const {
        return sequence({[device = &stage_->device(), image = image_] { device->fill(image, {}); },
                         kernel("reset", start_).over(start_.size(), plain_group)});
    }

    [[nodiscard]] const Buffer<float>& scores() const { return scores_; }

private:
    StageContext* stage_;
    int rows_;
    int columns_;
    Buffer<Line> start_;
    Buffer<Line> lines_;
    Buffer<float> ratios_;
    Memory nominees_;
    Buffer<std::uint8_t> image_;
    Buffer<float> scores_;
};

}  // namespace bemap::backprojection
