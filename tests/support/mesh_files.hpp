#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "common/mesh/mesh_data.hpp"

// One small mesh in every format.
namespace bemap::test::mesh_files {

/// What all the sample files below hold.
inline mesh::MeshData sample() {
    using mesh::Kind;
    mesh::MeshData mesh{{{0, 0, 0}, {1.5, 0, 0}, {0, -2, 0}, {0, 0, 3}}};
    mesh.references[Kind::vertex] = {0, 0, 0, 0};
    mesh.corners[Kind::triangle] = {0, 1, 2, 3, 2, 1};
    mesh.references[Kind::triangle] = {7, 7};
    return mesh;
}

inline const std::string medit_vertices = "Vertices\n4\n0 0 0 0\n1.5 0 0 0\n0 -2 0 0\n0 0 3 0\n";
inline const std::string medit_triangles = "Triangles\n2\n1 2 3 7\n4 3 2 7\n";
inline const std::string medit =
    "MeshVersionFormatted 2\nDimension 3\n" + medit_vertices + medit_triangles + "End\n";
inline const std::string gmsh2 =
    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n9 0 0 0\n2 1.5 0 0\n3 0 -2 0\n"
    "4000000000000 0 0 3\n$EndNodes\n$Elements\n2\n1 2 2 7 1 9 2 3\n2 2 1 7 4000000000000 3 "
    "2\n$EndElements\n";
inline const std::string gmsh4 =
    "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$PhysicalNames\n1\n2 7 \"a $Nodes "
    "b\"\n$EndPhysicalNames\n"
    "$Entities\n0 0 1 0\n5 0 0 0 1 1 1 1 7 0\n$EndEntities\n"
    "$Nodes\n2 4 1 4\n0 1 0 2\n2\n1\n0 0 0\n1.5 0 0\n1 1 1 2\n3\n4\n0 -2 0 0.5\n0 0 3 "
    "0.5\n$EndNodes\n"
    "$Elements\n1 2 1 2\n2 5 2 2\n1 2 1 3\n2 4 3 1\n$EndElements\n";
inline const std::string obj = "v 0 0 0\nv 1.5 0 0\nv 0 -2 0\nv 0 0 3\nf 1 2 3\nf 4 3 2\n";

struct BinaryFile {
    bool swapped = false;
    std::string bytes;

    template <class T>
    BinaryFile& put(std::initializer_list<std::type_identity_t<T>> values) {
        for (const T value : values) {
            auto each = std::bit_cast<std::array<char, sizeof(T)>>(value);
            if (swapped) {
                std::ranges::reverse(each);
            }
            bytes.append(each.data(), each.size());
        }
        return *this;
    }
    BinaryFile& sized(bool wide, std::initializer_list<std::int64_t> values) {
        for (const std::int64_t value : values) {
            wide ? put<std::int64_t>({value})
                 : put<std::int32_t>({static_cast<std::int32_t>(value)});
        }
        return *this;
    }
    BinaryFile& text(const std::string& words) {
        bytes += words;
        return *this;
    }
};

struct Meshb {
    int version = 2;
    bool swapped = false;
    int code = 6;
    std::int64_t count = 2;
    std::int64_t last_vertex = 4;

    [[nodiscard]] std::string bytes() const {
        BinaryFile file{swapped};
        file.put<int>({1, version});
        const auto section = [&](int keyword, const BinaryFile& body) {
            const std::size_t end = file.bytes.size() + (version >= 3 ? 12 : 8) + body.bytes.size();
            file.put<int>({keyword})
                .sized(version >= 3, {keyword == 54 ? 0 : static_cast<int>(end)})
                .text(body.bytes);
        };
        section(3, BinaryFile{swapped}.put<int>({3}));
        section(code,
                BinaryFile{swapped}.sized(version == 4, {count, 1, 2, 3, 7, last_vertex, 3, 2, 7}));
        section(13, BinaryFile{swapped}.sized(version == 4, {1, 1}));
        BinaryFile vertices = BinaryFile{swapped}.sized(version == 4, {4});
        for (const auto& [x, y, z] : sample().positions) {
            (version == 1 ? vertices.put<float>({x, y, z}) : vertices.put<double>({x, y, z}))
                .sized(version == 4, {0});
        }
        section(4, vertices);
        section(54, {});
        return file.bytes;
    }
};

inline std::string binary_gmsh2(bool swapped) {
    BinaryFile file{swapped};
    file.text("$MeshFormat\n2.2 1 8\n").put<int>({1}).text("\n$EndMeshFormat\n$Nodes\n4\n");
    // The first tag's first byte is a line feed.
    for (int tag = 10; const auto& [x, y, z] : sample().positions) {
        file.put<int>({tag++}).put<double>({x, y, z});
    }
    file.text("\n$EndNodes\n$Elements\n2\n")
        .put<int>({2, 2, 1, 1, 7, 10, 11, 12, 2, 7, 13, 12, 11});
    return file.text("\n$EndElements\n").bytes;
}

inline std::string binary_gmsh4(bool swapped) {
    BinaryFile file{swapped};
    file.text("$MeshFormat\n4.1 1 8\n").put<int>({1}).text("\n$EndMeshFormat\n$Entities\n");
    file.sized(true, {0, 0, 1, 0}).put<int>({5}).put<double>({0, 0, 0, 1, 1, 1});
    file.sized(true, {1}).put<int>({7}).sized(true, {0}).text("\n$EndEntities\n$Nodes\n");
    file.sized(true, {1, 4, 1, 4}).put<int>({2, 5, 0}).sized(true, {4, 1, 2, 3, 4});
    file.put<double>({0, 0, 0, 1.5, 0, 0, 0, -2, 0, 0, 0, 3}).text("\n$EndNodes\n$Elements\n");
    file.sized(true, {1, 2, 1, 2}).put<int>({2, 5, 2}).sized(true, {2, 1, 1, 2, 3, 2, 4, 3, 2});
    return file.text("\n$EndElements\n").bytes;
}

}  // namespace bemap::test::mesh_files
