#pragma once

#include <filesystem>

#include "common/mesh/mesh_data.hpp"
#include "common/platform/mapped_file.hpp"

namespace bemap::mesh {

/// Reads Medit .mesh and .meshb, Gmsh 2.2 and 4.1, or OBJ. Everything keeps the file's order.
/// Throws bad_input with the line or byte of a fault, and for elements of any kind but ours.
[[nodiscard]] MeshData read_mesh(const std::filesystem::path& path);
[[nodiscard]] MeshData read_mesh(const MappedFile& file);

}  // namespace bemap::mesh
