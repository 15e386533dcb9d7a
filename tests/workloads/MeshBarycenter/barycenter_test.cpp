#include "workloads/MeshBarycenter/barycenter.hpp"

#include <algorithm>
#include <sstream>

#include "tests/support/stages.hpp"

namespace bemap::barycenter {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

AnyProblem problem_of(const std::filesystem::path& file, Arguments options = {}) {
    return test::make_problem("barycenter", {.options = std::move(options), .input = file});
}

const Problem& typed(const AnyProblem& problem) {
    return std::any_cast<const Problem&>(problem);
}

void expect_mean(const Bytes& output, const std::string& expected) {
    const Array<Float3> centres = output.as<Float3>();
    std::istringstream numbers(expected);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        double sum = 0;
        double largest = 1;
        for (const Float3& centre : centres) {
            sum += centre[axis];
            largest = std::max<double>(largest, std::abs(centre[axis]));
        }
        double mean = 0;
        ASSERT_TRUE(numbers >> mean);
        EXPECT_NEAR(sum / static_cast<double>(centres.size()), mean, 1e-6 * largest);
    }
}

TEST(Barycenter, PublicMeshesGiveTheirKnownMeans) {
    SKIP_WITHOUT_DATA();
    for (const std::string& file : test::data_files("meshes")) {
        SCOPED_TRACE(file);
        const AnyProblem problem = problem_of(test::data_folder() / file);
        const Outputs outputs = test::expect_stage_right("barycenter", "best", problem);
        EXPECT_EQ(std::to_string(typed(problem).positions.size()),
                  test::expected_value(file, "vertices"));
        std::size_t part = 0;
        for (const Kind kind : mesh::element_kinds) {
            const std::string name(mesh::shape_of(kind).plural);
            const std::string count = test::expected_value(file, "count_" + name);
            if (!count.empty()) {
                ASSERT_EQ(typed(problem).parts.at(part).kind, kind);
                EXPECT_EQ(std::to_string(typed(problem).parts[part].count()), count);
                expect_mean(outputs.at(part++),
                            test::expected_value(file, "mean_barycenter_" + name));
            }
        }
        EXPECT_EQ(outputs.size(), part);
    }
}

TEST(Barycenter, AwkwardFilesGiveTheirKnownMeans) {
    SKIP_WITHOUT_DATA();
    for (const auto& [file, mean] : {std::pair{"dimension_on_next_line.mesh", "1.5 3 1.25"},
                                     std::pair{"node_tags_out_of_order.msh", "3 3.6666667 0"}}) {
        const AnyProblem problem = problem_of(test::data_folder() / "cases" / file);
        EXPECT_EQ(typed(problem).positions.size(), 5);
        expect_mean(test::expect_stage_right("barycenter", "best", problem).at(0), mean);
    }
}

class SmallFile : public testing::Test {
protected:
    SmallFile() {
        write_file(
            file,
            "Dimension 3 Vertices 9\n"
            "0 0 0 0  2 0 0 0  2 4 0 0  0 4 0 0  0 0 8 0  2 0 8 0  2 4 8 0  0 4 8 0  9 9 9 0\n"
            "Hexahedra 1  1 2 3 4 5 6 7 8 0\nEdges 2  7 8 0  1 2 0\nEnd\n");
    }

    TemporaryFolder folder;
    std::filesystem::path file = folder / "a.mesh";
};

TEST_F(SmallFile, EveryStageTakesMixedKindsAndTheirProbes) {
    const AnyProblem problem = problem_of(file);
    test::expect_all_stages_right("barycenter", problem);
    test::expect_all_stages_right("barycenter", make_probes(typed(problem)).back());
    EXPECT_EQ(typed(problem).used_vertices, 8);
}

TEST_F(SmallFile, OutputListsKindsInOrderAndElementsAsTheFileDoes) {
    const ProcessOutput run = test::run_bemap(
        {"barycenter", file, "--stage", "best", "--check-only", "--output", folder / "c.csv"});
    ASSERT_EQ(run.end.status, 0) << run.err;
    EXPECT_EQ(read_file(folder / "c.csv"), "x,y,z\n1,4,8\n1,0,0\n1,2,4\n");
}

TEST_F(SmallFile, ElementsPicksOneKindOrSaysWhatThereIs) {
    const AnyProblem problem = problem_of(file, {{"elements", "Hexahedra"}});
    ASSERT_EQ(typed(problem).parts.size(), 1);
    EXPECT_EQ(typed(problem).parts[0].kind, Kind::hexahedron);
    EXPECT_THAT(test::error_of([&] {
                    problem_of(file, {{"elements", "prisms"}});
                }),
                HasSubstr("has no prisms, only edges and hexahedra"));
    EXPECT_THAT(test::error_of([&] {
                    problem_of(file, {{"shuffle", ""}});
                }),
                HasSubstr("cannot go with --input"));
}

TEST_F(SmallFile, CoordinatesMayHaveAnyMagnitudeUpToTheLimit) {
    const std::string faces = "f 1 2 3\nf 4 4 4\nf 1 1 1\nf 5 5 5\n";
    write_file(file,
               "v 1e37 -1e37 1\nv -1e37 1e37 1\nv 3 3 1\nv 1e-40 -1e-38 0\nv 0 0 0\n" + faces);
    test::expect_all_stages_right("barycenter", problem_of(file));
    write_file(file, "v 0 0 0\nv 0 2e37 0\nl 1 2\n");
    EXPECT_THAT(test::error_of([&] { problem_of(file); }),
                HasSubstr("vertex 2 has the coordinate"));
    write_file(file, "v 0 0 0\n");
    EXPECT_THAT(test::error_of([&] { problem_of(file); }),
                HasSubstr("has no elements, only vertices"));
}

TEST(Barycenter, ShufflingMovesTheSheetsTrianglesAndKeepsThem) {
    const auto centres = [](Arguments options) {
        options.add("side", "230");  // enough for links beyond 16 bits
        const AnyProblem problem = test::make_problem("barycenter", {.options = options});
        const Array<Float3> all =
            test::expect_all_stages_right("barycenter", problem).at(0).as<Float3>();
        return std::vector(all.begin(), all.end());
    };
    std::vector<Float3> in_rows = centres({});
    std::vector<Float3> shuffled = centres({{"shuffle", ""}});
    EXPECT_EQ(in_rows.size(), 2 * 229 * 229);
    EXPECT_NE(in_rows, shuffled);
    std::ranges::sort(in_rows);
    std::ranges::sort(shuffled);
    EXPECT_EQ(in_rows, shuffled);
}

TEST(Barycenter, TheGeneratedStageIsRightInAGpusLayout) {
    const AnyProblem problem = test::make_problem("barycenter", {});
    test::expect_stage_right("barycenter", "07_generated", make_probes(typed(problem)).back(),
                             {{"TILE", 32}, {"NARROW", 1}, {"ITEMS", 2}, {"GROUP", 64}});
}

TEST(Barycenter, AGpusBestStageDependsOnWhetherAllElementsFitAtOnce) {
    const auto best = [](const char* side) {
        const DeviceInfo gpu{.type = DeviceType::gpu, .compute_units = 1};
        return make_ladder().best(
            typed(test::make_problem("barycenter", {.options = {{"side", side}}})), gpu);
    };
    EXPECT_EQ(best("33"), "02_hilbert");
    EXPECT_EQ(best("34"), "05_fetch_ahead");
}

TEST(Barycenter, TheToleranceIsEightUlpsOfTheElementsLargestCoordinate) {
    const std::vector<Float3> positions{{1, 0, 0}, {0, -5, 0}, {0, 0, 1024}};
    const mesh::Indices ends{0, 1, 1, 2};
    Reference reference;
    compute_reference(
        {Array<Float3>(std::span(positions)), {{Kind::edge, Array<Index>(std::span(ends))}}},
        reference);
    const Expected& expected = reference.expected.at(0);
    EXPECT_EQ(expected.rule.tolerance, 8);
    EXPECT_THAT(std::vector(expected.scales.begin(), expected.scales.end()),
                ElementsAre(0x1p-21F, 0x1p-13F));
}

}  // namespace
}  // namespace bemap::barycenter
