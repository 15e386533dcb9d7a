#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "common/base/arithmetic.hpp"
#include "common/mesh/sample_meshes.hpp"
#include "common/mesh/storage/list_hints.hpp"
#include "common/mesh/storage/packed_links.hpp"
#include "common/mesh/topology/extract.hpp"
#include "common/mesh/topology/hilbert.hpp"
#include "common/mesh/topology/rank.hpp"
#include "common/mesh/topology/renumber.hpp"
#include "tests/common/mesh/awkward_mesh.hpp"
#include "tests/support/support.hpp"

namespace bemap::mesh {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Six times the volume of the tetrahedron of the origin and three points.
double triple_product(const Float3& a, const Float3& b, const Float3& c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

TEST(Sides, FacesCloseEachSolidAndPointOutward) {
    const std::map<Kind, std::pair<std::vector<Float3>, double>> solids{
        {Kind::tetrahedron, {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1}},
        {Kind::pyramid, {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}}, 2}},
        {Kind::prism, {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}}, 3}},
        {Kind::hexahedron,
         {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}},
          6}}};
    for (const auto& [kind, solid] : solids) {
        const auto& [points, six_volumes] = solid;
        double sum = 0;
        std::multiset<std::pair<int, int>> around_faces;
        for (const auto& [face_kind, slot, corners] : sides_of(kind, 2)) {
            for (std::size_t k = 0; k < corners.size(); ++k) {
                const int next = corners[(k + 1) % corners.size()];
                around_faces.emplace(corners[k], next);
                sum += triple_product(points[corners[0]], points[corners[k]], points[next]);
            }
        }
        std::multiset<std::pair<int, int>> both_ways;
        for (const Side& edge : sides_of(kind, 1)) {
            both_ways.insert(
                {{edge.corners[0], edge.corners[1]}, {edge.corners[1], edge.corners[0]}});
        }
        EXPECT_EQ(around_faces, both_ways) << shape_of(kind).name;
        EXPECT_EQ(sum, six_volumes) << shape_of(kind).name;
    }
}

TEST(Hilbert, SuccessiveCellsShareAFaceAtBothEndsOfTheScale) {
    for (const unsigned shift : {0U, hilbert_bits - 4}) {
        std::map<std::uint64_t, std::array<int, 3>> cells;
        for (std::uint32_t i = 0; i < 4096; ++i) {
            const std::uint32_t x = i % 16, y = i / 16 % 16, z = i / 256;
            cells[hilbert_key({x << shift, y << shift, z << shift}) >> (3 * shift)] = {
                static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
        }
        for (std::uint64_t key = 1; key < 4096; ++key) {
            const auto [x, y, z] = cells.at(key - 1);
            const auto [u, v, w] = cells.at(key);
            ASSERT_EQ(std::abs(x - u) + std::abs(y - v) + std::abs(z - w), 1) << key;
        }
    }
}

TEST(Renumbering, KeepsEveryElementAndBringsItsVerticesTogether) {
    const MeshData mesh = shuffled(bumpy_sheet(64, 1), 1);
    const Order order = hilbert_order(mesh);
    const MeshData sorted = reordered(mesh, order);
    const Indices& corners = sorted.corners[Kind::triangle];
    std::size_t close = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Index before = mesh.corners[Kind::triangle][3 * order[Kind::triangle][i / 3] + i % 3];
        ASSERT_EQ(sorted.positions[corners[i]], mesh.positions[before]);
        // There are two triangles a vertex, so this is the vertex that the loop has come to.
        close += std::abs(corners[i] - static_cast<double>(i) / 6) < 200 ? 1 : 0;
    }
    EXPECT_GT(close, corners.size() * 9 / 10);
}

TEST(Renumbering, TakesEqualAndExtremePositions) {
    const MeshData equal{.positions = {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}}};
    EXPECT_THAT(hilbert_order(equal)[Kind::vertex], ElementsAre(0, 1, 2));
    const MeshData extreme{.positions = {{3e38F, 0, 0}, {-3e38F, 0, 0}, {0, 0, 0}}};
    EXPECT_THAT(hilbert_order(extreme)[Kind::vertex], ElementsAre(1, 2, 0));
}

TEST(Ranking, EqualsAStableSort) {
    for (const auto& [count, key_count] : {std::pair<std::size_t, std::size_t>{0, 0},
                                           {9, 1},
                                           {700, 511},
                                           {700, 512},
                                           {600'001, 70'001}}) {
        Indices keys(count);
        for (std::size_t i = 0; i < count; ++i) {
            keys[i] = random_bits(1, i) % key_count;
        }
        Indices expected(count);
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::stable_sort(expected, {}, [&](Index place) { return keys[place]; });
        EXPECT_TRUE(rank_by(keys, key_count) == expected) << count << " keys below " << key_count;
    }
}

TEST(Extraction, FindsEachEdgeAndFaceOfACubeOnce) {
    MeshData mesh = bumpy_cube(4, 1);
    mesh.corners[Kind::edge] = {1, 0};
    mesh.references[Kind::edge] = {7};
    for (int again = 0; again < 2; ++again) {
        extract_edges(mesh);
        extract_faces(mesh);
        // Along the axes, across the cells' faces and through the cells.
        EXPECT_EQ(mesh.count(Kind::edge), 3 * 3 * 16 + 3 * 9 * 4 + 27);
        EXPECT_EQ(mesh.count(Kind::triangle), 2 * 3 * 9 * 4 + 6 * 27);
        EXPECT_EQ(mesh.count(Kind::quadrilateral), 0);
    }
    EXPECT_EQ(mesh.corners[Kind::edge][0], 1);
    EXPECT_EQ(mesh.references[Kind::edge].front(), 7);
    EXPECT_EQ(mesh.references[Kind::edge].at(mesh.count(Kind::edge) - 1), 0);
}

TEST(Extraction, TakesAFanOfAnyDegreeInItsStride) {
    constexpr Index blades = 100'000;
    MeshData mesh{std::vector<Float3>(blades + 2)};
    for (Index blade = 1; blade <= blades; ++blade) {
        mesh.corners[Kind::triangle].insert(mesh.corners[Kind::triangle].end(),
                                            {0, blade, blade + 1});
    }
    extract_edges(mesh);
    EXPECT_EQ(mesh.count(Kind::edge), 2 * blades + 1);
    EXPECT_EQ(link(mesh, Kind::triangle, Kind::triangle).targets.size(), 2 * (blades - 1));
}

TEST(Links, TheAwkwardMeshIsAsAwkwardAsItClaims) {
    const MeshData mesh = awkward_mesh();
    const auto degrees = [&](Kind from, Kind to) {
        std::multiset<std::size_t> sizes;
        for (const auto& row : plain_links(mesh, from, to)) {
            sizes.insert(row.size());
        }
        return sizes;
    };
    EXPECT_EQ(degrees(Kind::vertex, Kind::tetrahedron).count(hub_degree), 1);
    EXPECT_EQ(degrees(Kind::vertex, Kind::edge).count(0), 12);
    EXPECT_GE(degrees(Kind::edge, Kind::triangle).count(5), 1);
    EXPECT_THAT(degrees(Kind::hexahedron, Kind::pyramid), ElementsAre(1, 2));
    EXPECT_THAT(degrees(Kind::prism, Kind::tetrahedron), ElementsAre(0, 2));
}

TEST(Links, AreRegularIfLongAndAlike) {
    const auto with_lengths = [](std::size_t even, std::size_t odd) {
        Links links{.rows = 16, .starts = {0}};
        for (std::size_t row = 0; row < links.rows; ++row) {
            links.starts.push_back(links.starts.back() + (row % 2 == 0 ? even : odd));
        }
        links.targets.resize(links.starts.back());
        return links;
    };
    EXPECT_TRUE(with_lengths(8, 8).is_regular());
    EXPECT_FALSE(with_lengths(4, 4).is_regular());
    EXPECT_FALSE(with_lengths(24, 25).is_regular());
}

TEST(Links, SayWhatToExtract) {
    const MeshData mesh = bumpy_cube(2, 1);
    const auto error = [&](Kind from, Kind to) {
        return test::error_of([&] { (void)link(mesh, from, to); });
    };
    EXPECT_THAT(error(Kind::tetrahedron, Kind::edge), HasSubstr("extract_edges"));
    EXPECT_THAT(error(Kind::tetrahedron, Kind::triangle), HasSubstr("extract_faces"));
    EXPECT_THAT(error(Kind::vertex, Kind::vertex), HasSubstr("extract_edges"));
}

TEST(NarrowLinks, ListOnlyTheTargetsOutOfReach) {
    const Links links{
        .rows = 2, .degree = 3, .targets = {5, 100'000, 100'001, 100'002, 124'575, 124'578}};
    const LinkLayout::Narrow narrow = LinkLayout(links, 1).narrow_targets();
    EXPECT_THAT(narrow.blocks, ElementsAre(testing::FieldsAre(100'002 - 0x6000, 0, 0, 0)));
    EXPECT_THAT(narrow.far, ElementsAre(5, 124'578));
    EXPECT_THAT(narrow.codes, ElementsAre(0xc000, 0x5ffe, 0x5fff, 0x6000, 0xbffd, 0xc001));
}

TEST(NarrowLinks, TellWhichTilesEachBlockIsTheFirstToReach) {
    Links links{.rows = 600, .degree = 1};
    for (Index row = 0; row < links.rows; ++row) {
        links.targets.push_back(row < 512 ? row / 3 : 0);
    }
    using testing::FieldsAre;
    EXPECT_THAT(
        LinkLayout(links, 32).narrow_targets().blocks,
        ElementsAre(FieldsAre(0, 0, 0, 96), FieldsAre(85, 0, 96, 96), FieldsAre(0, 0, 192, 0)));
}

TEST(ListHints, RequestNearlyEveryLineBeforeItIsNeeded) {
    const MeshData cube = bumpy_cube(20, 1);
    const Links links = link(reordered(cube, hilbert_order(cube)), Kind::vertex, Kind::tetrahedron);
    const ListHints hints = plan_hints(links, cube.count(Kind::tetrahedron), sizeof(Float3));
    ASSERT_EQ(hints.per_row, 2);
    const auto line_of = [](Index target) { return target * sizeof(Float3) / 64; };
    std::set<std::size_t> seen;
    std::size_t misses = 0;
    for (std::size_t row = links.rows; row-- > 0;) {
        for (std::size_t i = links.start(row); i < links.start(row + 1); ++i) {
            misses += seen.insert(line_of(links.targets[i])).second ? 1 : 0;
        }
        seen.insert({line_of(hints.targets[2 * row]), line_of(hints.targets[2 * row + 1])});
    }
    EXPECT_LT(misses, seen.size() / 20);
}

TEST(Validation, NamesTheFault) {
    const auto error = [](const auto& spoil) {
        MeshData mesh = bumpy_sheet(2, 1);
        spoil(mesh);
        return test::error_of([&] { validate(mesh); });
    };
    EXPECT_THAT(error([](MeshData& mesh) { mesh.corners[Kind::triangle][4] = 4; }),
                HasSubstr("triangle 1 has vertex 4"));
    EXPECT_THAT(error([](MeshData& mesh) { mesh.corners[Kind::triangle].pop_back(); }),
                HasSubstr("5 corners do not make whole triangles"));
    EXPECT_THAT(error([](MeshData& mesh) { mesh.references[Kind::triangle] = {1}; }),
                HasSubstr("2 triangles have 1 reference"));
    EXPECT_THAT(error([](MeshData& mesh) { mesh.positions[3][1] = NAN; }), HasSubstr("vertex 3"));
}

}  // namespace
}  // namespace bemap::mesh
