#pragma once

#include <cstddef>

#include "common/device/device_info.hpp"
#include "workloads/DenseMatVec/storage.hpp"

namespace bemap::matvec {

constexpr std::size_t widest_load = 16;  // in bytes
constexpr std::size_t memory_line = 128;

/// The elements from one row to the next that suit a device. Padding adds 1/32 at most.
[[nodiscard]] std::size_t best_pitch(std::size_t columns, Storage storage,
                                     const DeviceInfo& device);

}  // namespace bemap::matvec
