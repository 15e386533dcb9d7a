#pragma once

#include "workloads/FilteredBackProjection/problem.hpp"

// The launch code of the two ramp filters. Each gives the phase "filter", which fills `filtered`.

namespace bemap::fbp {

using Filter = Step (*)(const Problem&, StageContext&, const Buffer<float>& filtered);

/// kernels/plain_filter.h
Step plain_filter(const Problem& problem, StageContext& stage, const Buffer<float>& filtered);

/// kernels/blocked_filter.h
Step blocked_filter(const Problem& problem, StageContext& stage, const Buffer<float>& filtered);

/// The plain filter where the blocked one would have too few work-items to fill a GPU.
Step quicker_filter(const Problem& problem, StageContext& stage, const Buffer<float>& filtered);

}  // namespace bemap::fbp
