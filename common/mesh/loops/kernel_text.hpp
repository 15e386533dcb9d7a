#pragma once

#include <set>
#include <string>
#include <vector>

#include "common/mesh/loops/definition.hpp"

namespace bemap::mesh {

constexpr const char* loop_function = "mesh_loop";

/// What differs from one loop's kernel to the next.
struct KernelParts {
    std::size_t tile = 1;
    Launch launch;
    std::size_t batch = 1;
    bool is_backward = false;  // from the last row to the first, in batches of one
    bool has_regular_lists = true;
    std::set<std::string> types;
    std::vector<std::string> parameters;  // declarations, with RESTRICT on each pointer
    std::vector<std::string> arguments;   // their names
    std::string members;                  // of the struct that holds a row's values
    // Statements, in the order that they run.
    std::string gather;
    std::string before;
    std::string body;
    std::string after;
    std::string stores;
    std::string hints;
};

[[nodiscard]] Source assemble_kernel(const LoopDefinition& loop, const KernelParts& parts);

}  // namespace bemap::mesh
