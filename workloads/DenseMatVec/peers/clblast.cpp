#define CL_TARGET_OPENCL_VERSION 120
#include <clblast.h>

#include "harness/workload/peer.hpp"
#include "workloads/DenseMatVec/peers/operands.hpp"

namespace bemap::matvec {
namespace {

Step prepare(const Problem& problem, StageContext& stage) {
    return [on = upload_operands(problem, stage), &device = stage.device()] {
        auto* queue = static_cast<cl_command_queue>(device.driver().native_queue());
        // CLBlast multiplies the old y by beta even when that is 0, so a NaN in it would survive.
        device.fill(on.y, std::byte{0});
        const clblast::StatusCode status = clblast::Gemv<float>(
            clblast::Layout::kRowMajor,
            on.transposed ? clblast::Transpose::kYes : clblast::Transpose::kNo, on.rows, on.columns,
            1, on.matrix.native<cl_mem>(), 0, on.pitch, on.x.native<cl_mem>(), 0, 1, 0,
            on.y.native<cl_mem>(), 0, 1, &queue);
        if (status != clblast::StatusCode::kSuccess) {
            throw failure("CLBlast failed with status {}", static_cast<int>(status));
        }
    };
}

}  // namespace
}  // namespace bemap::matvec

BEMAP_REGISTER_PEER(bemap::matvec::prepare)
