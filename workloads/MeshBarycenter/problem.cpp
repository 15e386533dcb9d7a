#include <algorithm>
#include <cmath>

#include "common/base/text.hpp"
#include "common/mesh/formats/mesh_file.hpp"
#include "common/mesh/sample_meshes.hpp"
#include "common/platform/system.hpp"
#include "workloads/MeshBarycenter/barycenter.hpp"

namespace bemap::barycenter {
namespace {

/// Eight of them still add up to a float.
constexpr float largest_coordinate = 1e37F;
/// Its triangles stay within mesh::most_entities.
constexpr std::size_t largest_side = 22'000;

mesh::MeshData generate_sheet(const Request& request) {
    const std::size_t side =
        request.options.count("side", request.by_size(14, 1448, 2896), 2, largest_side);
    const std::size_t position_bytes = side * side * sizeof(Float3);
    request.require_device_memory({position_bytes, 2 * position_bytes, 2 * position_bytes});
    // The mesh, its shuffled and its renumbered copy, the reference and a result.
    require_host_memory(15 * position_bytes);
    mesh::MeshData sheet = mesh::bumpy_sheet(side, request.seed);
    return request.options.has("shuffle") ? mesh::shuffled(sheet, request.seed) : std::move(sheet);
}

mesh::MeshData read_input(const Request& request, const std::filesystem::path& path) {
    for (const char* option : {"side", "shuffle"}) {
        if (request.options.has(option)) {
            throw bad_input("--{} shapes the generated sheet, so it cannot go with --input",
                            option);
        }
    }
    mesh::MeshData data = mesh::read_mesh(path);
    for (std::size_t vertex = 0; vertex < data.positions.size(); ++vertex) {
        for (const float coordinate : data.positions[vertex]) {
            if (std::abs(coordinate) > largest_coordinate) {
                throw bad_input("{}: vertex {} has the coordinate {}, beyond the limit of {}",
                                path.string(), vertex + 1, coordinate, largest_coordinate);
            }
        }
    }
    return data;
}

std::vector<Part> chosen_parts(const Request& request, const mesh::MeshData& data) {
    const std::string wanted = lower_case(request.options.text("elements", "all"));
    std::vector<Part> parts;
    std::vector<std::string> others;
    for (const Kind kind : mesh::element_kinds) {
        const std::string_view name = mesh::shape_of(kind).plural;
        if (data.count(kind) > 0 && (wanted == "all" || wanted == name)) {
            parts.push_back({kind, to_array(data.corners[kind])});
        } else if (data.count(kind) > 0) {
            others.emplace_back(name);
        }
    }
    if (parts.empty()) {
        throw bad_input("{} has no {}, only {}",
                        request.input ? request.input->string() : "the generated sheet",
                        wanted == "all" ? "elements" : wanted,
                        others.empty() ? "vertices" : join(others, " and "));
    }
    return parts;
}

std::size_t count_used_vertices(const Problem& problem) {
    std::vector<char> used(problem.positions.size());
    for (const Part& part : problem.parts) {
#pragma omp parallel for
        for (const Index vertex : part.corners) {
#pragma omp atomic write
            used[vertex] = 1;
        }
    }
    return std::ranges::count(used, 1);
}

/// Vertices along a line, so that renumbering keeps its two ends apart. Most corners lie near its
/// start, and every ninth near its end.
Problem probe(const Problem& like, std::size_t vertices, std::size_t elements) {
    constexpr std::size_t near = 97;
    Problem problem{.positions = Array<Float3>(vertices), .used_vertices = vertices};
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        problem.positions[vertex] = {static_cast<float>(vertex) - 40,
                                     static_cast<float>(vertex * 7 % 11),
                                     -static_cast<float>(vertex * 5 % 13)};
    }
    for (const Part& part : like.parts) {
        Array<Index> corners(elements * part.width());
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::size_t offset = random_bits(elements, i) % std::min(near, vertices);
            corners[i] = i % 9 == 1 ? vertices - 1 - offset : offset;
        }
        problem.parts.push_back({part.kind, corners});
    }
    return problem;
}

}  // namespace

Problem make_problem(const Request& request) {
    const mesh::MeshData data =
        request.input ? read_input(request, *request.input) : generate_sheet(request);
    Problem problem{.positions = to_array(data.positions),
                    .parts = chosen_parts(request, data),
                    .shuffled = request.options.has("shuffle")};
    problem.used_vertices = count_used_vertices(problem);
    return problem;
}

std::vector<Problem> make_probes(const Problem& problem) {
    // One element; a tile and a bit; and several blocks with vertices beyond 16 bits of their base.
    return {probe(problem, 5, 1), probe(problem, 31, 35), probe(problem, 70'001, 523)};
}

}  // namespace bemap::barycenter
