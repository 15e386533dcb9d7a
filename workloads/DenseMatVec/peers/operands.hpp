#pragma once

#include "workloads/DenseMatVec/problem.hpp"

namespace bemap::matvec {

/// The arguments of a row-major sgemv.
struct Operands {
    int rows;
    int columns;
    int pitch;
    bool transposed;
    Buffer<float> matrix;
    Buffer<float> x;
    Buffer<float> y;
};

[[nodiscard]] inline Operands upload_operands(const Problem& problem, StageContext& stage) {
    if (problem.matrix.storage != Storage::f32) {
        throw unsupported("sgemv takes only f32 storage");
    }
    return {static_cast<int>(problem.matrix.rows),  static_cast<int>(problem.matrix.columns),
            static_cast<int>(problem.matrix.pitch), problem.transposed,
            {stage.input(problem.matrix.elements)}, stage.input(problem.x),
            stage.output<float>(problem.outputs())};
}

}  // namespace bemap::matvec
