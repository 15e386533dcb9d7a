// Every way that a loop reaches a field, against plain loops on the host.

#include <numeric>

#include "common/mesh/mesh.hpp"
#include "common/mesh/sample_meshes.hpp"
#include "common/mesh/topology/links.hpp"
#include "tests/common/mesh/awkward_mesh.hpp"
#include "tests/support/stages.hpp"

namespace bemap::mesh {
namespace {

/// Each entity holds its own number. A loop over `over` folds the numbers that it reaches on each
/// kind, with their places or slots, so that any wrong, missing or spare link changes the result.
void expect_plain_results(const MeshData& data, Kind over, const std::vector<Kind>& kinds,
                          const Settings& settings) {
    Mesh mesh(test::device(), data, settings);
    LoopDefinition loop{.over = over};
    std::vector<Field<int>> folds;
    const auto is_downward = [&](Kind kind) {
        return shape_of(kind).dimension < shape_of(over).dimension;
    };
    for (const Kind kind : kinds) {
        const std::string name(shape_of(kind).plural);
        std::vector<int> numbers(data.count(kind));
        std::iota(numbers.begin(), numbers.end(), 0);
        const auto field = mesh.add_field<int>(kind, name);
        field.set(numbers);
        loop.reads.push_back(kind == over ? neighbours(field, name) : Use(field));
        loop.writes.emplace_back(folds.emplace_back(mesh.add_field<int>(over, "of_" + name)));
        loop.body += fmt::format(
            "for (int k = 0; k < {0}_count; ++k) of_{0} += ({0}[k] + 1) * (2 * {1} + 1);\n", name,
            is_downward(kind) ? "k" : name + "_slot[k]");
    }
    mesh.loop(loop).run();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        std::vector<int> expected;
        for (const auto& row : plain_links(data, over, kinds[i])) {
            int fold = 0;
            for (int k = 0; const auto& [target, slot] : row) {
                fold +=
                    (static_cast<int>(target) + 1) * (2 * (is_downward(kinds[i]) ? k++ : slot) + 1);
            }
            expected.push_back(fold);
        }
        EXPECT_EQ(folds[i].get(), expected) << "reading " << shape_of(kinds[i]).plural;
    }
}

/// A GPU's layout, with kernels that build quickly on a CPU.
Settings tiled() {
    return {.narrow = true, .tile = 32, .launch = {}, .list_launch = {}};
}

class Reaching : public testing::TestWithParam<Kind> {};

TEST_P(Reaching, EveryKindOfAnAwkwardMesh) {
    const Kind over = GetParam();
    std::vector<Kind> kinds;
    std::ranges::copy_if(all_kinds, std::back_inserter(kinds),
                         [&](Kind kind) { return can_reach(over, kind); });
    // The kinds take turns with the two layouts, which treat all kinds alike.
    const bool is_tiled = static_cast<int>(over) % 2 == 0;
    expect_plain_results(awkward_mesh(), over, kinds,
                         is_tiled ? tiled() : Settings::tuned_for(DeviceType::cpu));
}

INSTANTIATE_TEST_SUITE_P(From, Reaching, testing::ValuesIn(all_kinds),
                         [](const auto& each) { return std::string(shape_of(each.param).plural); });

TEST(LongLists, WorkInBothTunedLayoutsAndUnsorted) {
    for (const DeviceType type : {DeviceType::cpu, DeviceType::gpu}) {
        for (const bool renumber : {true, false}) {
            Settings settings = Settings::tuned_for(type);
            settings.renumber = renumber;
            expect_plain_results(awkward_mesh(), Kind::vertex, {Kind::tetrahedron}, settings);
        }
    }
}

// A CPU's links are stored times a factor that the widths of the fields have in common.
TEST(Lists, ReachFieldsOfSeveralWidthsAloneAndTogether) {
    using Int2 = std::array<int, 2>;
    using Int3 = std::array<int, 3>;
    using Int4 = std::array<int, 4>;
    const MeshData data = shuffled(bumpy_cube(5, 1), 1);
    Mesh mesh(test::device(), data, Settings::tuned_for(DeviceType::cpu));
    const auto numbered = [&]<class T>(T, const char* name) {
        std::vector<T> values(data.count(Kind::tetrahedron));
        for (int number = 0; T & value : values) {
            value.back() = number++;
        }
        const auto field = mesh.add_field<T>(Kind::tetrahedron, name);
        field.set(values);
        return Use(field);
    };
    const Use two = numbered(Int2{}, "two");
    const Use three = numbered(Int3{}, "three");
    const Use four = numbered(Int4{}, "four");
    std::vector<int> expected(data.positions.size());
    for (int corner = 0; const Index vertex : data.corners[Kind::tetrahedron]) {
        expected[vertex] += corner++ / 4;
    }
    const auto sum = mesh.add_field<int>(Kind::vertex, "sum");
    for (const auto& [reads, term] : std::vector<std::pair<std::vector<Use>, std::string>>{
             {{three}, "three_count; ++k) sum += three[k].z;"},
             {{two, four}, "two_count; ++k) sum += 2 * two[k].y - four[k].w;"},
             {{two, three}, "two_count; ++k) sum += 2 * two[k].y - three[k].z;"}}) {
        mesh.loop({.reads = reads, .writes = {sum}, .body = "for (int k = 0; k < " + term}).run();
        EXPECT_EQ(sum.get(), expected) << term;
    }
}

TEST(RegularLists, AreUnrolledWithTheSameResult) {
    // Every vertex of a ring is in nine triangles, which leaves a remainder by four.
    MeshData ring{std::vector<Float3>(40)};
    for (Index corner = 0; corner < 9 * 40; ++corner) {
        ring.corners[Kind::triangle].push_back((corner / 9 + corner % 9) % 40);
    }
    ASSERT_TRUE(link(ring, Kind::vertex, Kind::triangle).is_regular());
    expect_plain_results(ring, Kind::vertex, {Kind::triangle},
                         Settings::tuned_for(DeviceType::cpu));
}

TEST(FarLinks, ReachAcrossTheSeamsOfALargeMesh) {
    const MeshData data = shuffled(bumpy_sheet(260, 1), 1);
    expect_plain_results(data, Kind::triangle, {Kind::vertex}, tiled());
}

}  // namespace
}  // namespace bemap::mesh
