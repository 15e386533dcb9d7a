#pragma once

#include "workloads/MonteCarlo/montecarlo.hpp"

// The ways in which stages share out options and paths.

namespace bemap::montecarlo {

/// Normals are stored first; then a work-item takes an option.
Step launch_item_an_option(const Problem& problem, StageContext& stage);
/// Normals are stored first; then a work-group takes an option.
Step launch_group_an_option(const Problem& problem, StageContext& stage);
/// A work-group takes TILE options and a part of the paths, which its items share out.
Step launch_tiles(const Problem& problem, StageContext& stage);
/// A work-group takes a part of the paths, and each of its items an option.
Step launch_shared_normals(const Problem& problem, StageContext& stage);
/// The same, with several items an option where that fills the group.
Step launch_full_groups(const Problem& problem, StageContext& stage);
/// A work-item takes BATCH options and a part of the paths.
Step launch_batches(const Problem& problem, StageContext& stage);

}  // namespace bemap::montecarlo
