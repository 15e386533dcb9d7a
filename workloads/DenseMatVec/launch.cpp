#include "workloads/DenseMatVec/launch.hpp"

#include <algorithm>
#include <bit>

#include "workloads/DenseMatVec/layouts.hpp"

namespace bemap::matvec {
namespace {

constexpr std::size_t spans_a_step = 8;  // FAN_IN in kernels/group_sum.h

}  // namespace

Vectors upload_vectors(const Problem& problem, StageContext& stage, std::size_t pitch,
                       std::size_t x_length) {
    const StoredMatrix& matrix = problem.matrix;
    stage.define("TRANSPOSED", problem.transposed ? 1 : 0);
    stage.define("ELEMENT_BYTES", element_bytes(matrix.storage));
    return {
        stage.input(problem.x, std::max(x_length, problem.terms()) - problem.terms()),
        stage.output<float>(problem.outputs()),
        {word(problem.outputs()), word(problem.terms()), word(pitch), matrix.scale, matrix.zero}};
}

Memory upload_rows(const Problem& problem, StageContext& stage, std::size_t pitch,
                   std::size_t zeros) {
    const StoredMatrix& matrix = problem.matrix;
    return stage.input(pitch == matrix.pitch
                           ? matrix.elements
                           : lay_out(problem, PaddedRows{matrix.rows, pitch, problem.transposed}),
                       zeros * element_bytes(matrix.storage));
}

void define_tiling(StageContext& stage, const Tiling& tiling) {
    stage.define("GROUP", tiling.group);
    stage.define("WIDTH", tiling.width);
    stage.define("LANES", tiling.lanes);
    stage.define("KEEP", tiling.keep);
    stage.define("UNROLL", tiling.unroll);
}

Step launch_spans(StageContext& stage, const Multiply& multiply, const Buffer<float>& y,
                  std::size_t splits, std::size_t group) {
    if (splits == 1) {
        return multiply(y);
    }
    const std::size_t outputs = y.size();
    const Buffer<float> partial = stage.scratch<float>(splits * outputs);
    // Enough teams to fetch all spans in one step, since this launch is all latency.
    const std::size_t teams = std::min(std::bit_ceil(ceil_div(splits, spans_a_step)), group);
    const std::size_t lanes = std::min(group / teams, outputs);
    const Kernel add =
        stage.kernel("add_spans", partial, y, word(outputs), word(splits), word(lanes));
    return sequence({multiply(partial), add.over(ceil_div(outputs, lanes) * group, group)});
}

}  // namespace bemap::matvec
