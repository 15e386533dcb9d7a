#include <cmath>

#include "common/device/cuda/compile_only.hpp"
#include "common/mesh/mesh.hpp"
#include "common/mesh/sample_meshes.hpp"
#include "tests/support/stages.hpp"

namespace bemap::mesh {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Loops : public testing::Test {
protected:
    std::string refusal(const LoopDefinition& definition) {
        return test::error_of([&] { (void)mesh.loop(definition); });
    }
    std::string refusal_of_body(const std::string& body, const std::string& helpers = "") {
        return refusal(
            {.over = Kind::triangle,
             .reads = {mesh.position(), neighbours(mesh.reference(Kind::triangle), "near")},
             .writes = {area},
             .body = body,
             .helpers = helpers});
    }

    MeshData data = shuffled(bumpy_sheet(7, 1), 1);
    Mesh mesh{test::device(), data};
    Field<float> area = mesh.add_field<float>(Kind::triangle, "area");
};

TEST_F(Loops, UseGeometryHelpersAndParameters) {
    const auto normal = mesh.add_field<Float3>(Kind::triangle, "normal");
    Loop loop = mesh.loop({.over = Kind::triangle,
                           .reads = {{mesh.position(), "p"}},
                           .writes = {area, normal},
                           .parameters = {{"scale", 1.0F}, {"offset", 0}},
                           .body = "const float3 twice = span(p[0], p[1], p[2]);\n"
                                   "area = scale * length(twice) / 2 + offset;\n"
                                   "normal = -normalize(twice);  // return",
                           .helpers = "INLINE float3 span(float3 a, float3 b, float3 c) {\n"
                                      "    return cross(b - a, c - a);\n}"});
    loop.set("scale", 3);
    loop.set("offset", -2);
    loop.run();
    const std::vector<float> areas = area.get();
    const std::vector<Float3> normals = normal.get();
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const auto side = [&](int corner, int axis) {
            const Index* corners = &data.corners[Kind::triangle][3 * i];
            return data.positions[corners[corner]][axis % 3] - data.positions[corners[0]][axis % 3];
        };
        const auto cross = [&](int axis) {
            return side(1, axis + 1) * side(2, axis + 2) - side(1, axis + 2) * side(2, axis + 1);
        };
        const float twice = std::hypot(cross(0), cross(1), cross(2));
        EXPECT_NEAR(areas[i], 3 * twice / 2 - 2, 1e-5);
        EXPECT_NEAR(normals[i][1], -cross(1) / twice, 1e-5);
    }
    EXPECT_THAT(loop.source().text, AllOf(HasSubstr("__kernel"), HasSubstr("area = scale * ")));
    EXPECT_THAT(test::error_of([&] { loop.set("size", 1); }), HasSubstr("no parameter 'size'"));
    EXPECT_THAT(test::error_of([&] { loop.set("offset", 0.5); }), HasSubstr("is an int"));
}

TEST_F(Loops, CarryEveryWidthAndScalarInTiles) {
    if (!test::device().info().double_precision) {
        GTEST_SKIP() << "the device has no double precision";
    }
    Mesh tiled(test::device(), data, {.launch = {2, 1}});
    const auto pair = tiled.add_field<std::array<int, 2>>(Kind::vertex, "pair");
    const auto four = tiled.add_field<std::array<float, 4>>(Kind::vertex, "four");
    const auto fine = tiled.add_field<std::array<double, 3>>(Kind::vertex, "fine");
    std::vector<std::array<int, 2>> pairs(49);
    for (int i = 0; i < 49; ++i) {
        pairs[i] = {i, -i};
    }
    pair.set(pairs);
    tiled
        .loop({.reads = {pair},
               .writes = {pair, four, fine},
               .parameters = {{"tiny", 1e-12}},
               .body = "four = make_float4(1, pair.x, pair.y, 4) * 2;\n"
                       "fine = make_double3(pair.x, 0, 1) + tiny;\n"
                       "if (pair.x == 7) break;\n"
                       "pair += 100;"})
        .run();
    for (int i = 0; i < 49; ++i) {
        EXPECT_THAT(four.get()[i], ElementsAre(2, 2 * i, -2 * i, 8));
        EXPECT_THAT(fine.get()[i], ElementsAre(i + 1e-12, 1e-12, 1 + 1e-12));
        EXPECT_THAT(pair.get()[i], i == 7 ? ElementsAre(7, -7) : ElementsAre(100 + i, 100 - i));
    }
}

TEST_F(Loops, TransferOnlyWhatIsStale) {
    Loop count = mesh.loop(
        {.over = Kind::triangle, .reads = {area}, .writes = {area}, .body = "area += 1;"});
    const std::size_t bytes = area.store()->stored_bytes();
    EXPECT_EQ(mesh.position().get(), data.positions);
    count.run();
    count.run();
    EXPECT_EQ(mesh.transfers(), (Transfers{0, 0}));
    EXPECT_THAT(area.get(), Each(2));
    EXPECT_THAT(area.get(), Each(2));
    EXPECT_EQ(mesh.transfers(), (Transfers{0, bytes}));
    count.run();
    area.set(std::vector<float>(area.size(), 5));
    area.set(std::vector<float>(area.size(), 10));
    count.run();
    count.run();
    EXPECT_EQ(mesh.transfers(), (Transfers{bytes, bytes}));
    EXPECT_THAT(area.get(), Each(12));
}

TEST_F(Loops, TakeKindsThatTheMeshLacks) {
    const auto absent = mesh.add_field<float>(Kind::prism, "absent");
    mesh.loop({.over = Kind::triangle,
               .reads = {absent},
               .writes = {area},
               .body = "area = 1 + absent_count;"})
        .run();
    EXPECT_THAT(area.get(), Each(1));
    mesh.loop(
            {.over = Kind::prism, .reads = {area}, .writes = {absent}, .body = "absent = area[1];"})
        .run();
    EXPECT_TRUE(absent.get().empty());
    EXPECT_EQ(absent.max_norm(), 0);
    EXPECT_THAT(test::error_of([&] { (void)absent.minimum(); }), HasSubstr("has no values"));
}

TEST_F(Loops, RefuseWritesThatWouldRace) {
    EXPECT_THAT(refusal({.over = Kind::triangle, .writes = {mesh.position()}}),
                AllOf(HasSubstr("would race"), HasSubstr("loop over the vertices")));
    EXPECT_THAT(refusal({.over = Kind::vertex, .writes = {area}}), HasSubstr("would race"));
    EXPECT_THAT(refusal({.over = Kind::triangle, .writes = {neighbours(area, "near")}}),
                HasSubstr("would race"));
    EXPECT_THAT(
        refusal({.over = Kind::triangle, .reads = {neighbours(area, "near")}, .writes = {area}}),
        AllOf(HasSubstr("would race"), HasSubstr("a second field")));
    for (const char* write :
         {"position[0] = position[1];", "position [0].x += 1;", "near[near[0]]++;"}) {
        EXPECT_THAT(refusal_of_body(std::string("area = position[0].x == 1;\n") + write),
                    AllOf(HasSubstr("body, line 2"), HasSubstr("would race")));
    }
}

TEST_F(Loops, PointAtTheUsersLine) {
    EXPECT_THAT(refusal_of_body("area = 1;\n\n  area += near[0] * aera;\n"),
                AllOf(HasSubstr("body, line 3: "), HasSubstr("`area += near[0] * aera;`"),
                      Not(HasSubstr("\n"))));
    EXPECT_THAT(refusal_of_body("area = one();", "INLINE float one(void) {\nreturn uno;\n}"),
                AllOf(HasSubstr("helpers, line 2: "), HasSubstr("uno")));
    EXPECT_THAT(refusal_of_body("/* a\nb */ area = position[3].x;"),
                HasSubstr("line 2: 'position' has 3 values"));
    EXPECT_THAT(refusal_of_body("area = near;"), HasSubstr("'near' is a list"));
    EXPECT_THAT(refusal_of_body("area = near[0;"), HasSubstr("line 1: this `[` is never closed"));
    EXPECT_THAT(refusal_of_body("{\nif (area > 0) {}"),
                HasSubstr("line 1: this `{` is never closed"));
    EXPECT_THAT(refusal_of_body("{}\n}"), HasSubstr("line 2: this `}` closes nothing"));
    EXPECT_THAT(refusal_of_body("if (area > 0) return;"), HasSubstr("`break`"));
}

TEST_F(Loops, RefuseMuddledNamesAndFields) {
    const auto reading = [&](std::vector<Use> uses) {
        return refusal({.over = Kind::triangle, .reads = std::move(uses), .writes = {area}});
    };
    EXPECT_THAT(reading({mesh.reference(Kind::vertex), mesh.reference(Kind::triangle)}),
                HasSubstr("'reference' means two things"));
    EXPECT_THAT(reading({{mesh.position(), "x; }"}}), HasSubstr("cannot be a name"));
    EXPECT_THAT(reading({mesh.reference(Kind::hexahedron)}), HasSubstr("cannot reach"));
    EXPECT_THAT(reading({Mesh(test::device(), data).position()}), HasSubstr("another mesh"));
    EXPECT_THAT(refusal({}), HasSubstr("must write"));
    EXPECT_THAT(test::error_of([&] { mesh.add_field<int>(Kind::triangle, "area"); }),
                HasSubstr("already have"));
    EXPECT_THAT(test::error_of([&] { (void)mesh.field<int>(Kind::triangle, "area"); }),
                HasSubstr("holds float, not int"));
    EXPECT_THAT(test::error_of([&] { area.set(std::vector<float>(3)); }),
                HasSubstr("each of 72 triangles, not 3"));
}

TEST(Cuda, CompilesEveryKindOfAccessAndPointsAtTheUsersLine) {
    std::unique_ptr<Device> gpu;
    try {
        gpu = cuda::compile_only_device(90);
    } catch (const Error& error) {
        GTEST_SKIP() << error.what();
    }
    Mesh mesh(*gpu, bumpy_cube(2, 1));
    const auto fine = mesh.add_field<std::array<double, 4>>(Kind::triangle, "fine");
    const auto whole = mesh.add_field<std::array<int, 3>>(Kind::triangle, "whole");
    LoopDefinition loop{
        .over = Kind::triangle,
        .reads = {{mesh.position(), "p"}, mesh.reference(Kind::tetrahedron), whole},
        .writes = {fine, whole},
        .body =
            "fine = -normalize(fine + distance(p[0], cross(p[1], p[2]) / 2)) * length(fine);\n"
            "whole = -whole * reference[reference_count - 1] + reference_slot[0];"};
    EXPECT_NO_THROW((void)mesh.loop(loop));
    Mesh untiled(*gpu, bumpy_cube(2, 1), Settings::tuned_for(DeviceType::cpu));
    EXPECT_NO_THROW((void)untiled.loop(
        {.reads = {untiled.reference(Kind::tetrahedron)},
         .writes = {untiled.position()},
         .body = "for (int k = 0; k < reference_count; ++k) position.x += reference[k];"}));
    loop.body += "\nfine = coarse;";
    EXPECT_THAT(test::error_of([&] { (void)mesh.loop(loop); }),
                AllOf(HasSubstr("body, line 3: "), HasSubstr("coarse")));
    loop.body = "whole *= 2;\nfine *= 2";
    EXPECT_THAT(test::error_of([&] { (void)mesh.loop(loop); }), HasSubstr("body, line 2: "));
}

/// 49 rows leave 15 of padding in the second tile, which must count for nothing.
TEST(Reductions, IgnoreThePaddingOfTiles) {
    Mesh mesh(test::device(), bumpy_sheet(7, 1), Settings{});
    const auto field = mesh.add_field<std::array<float, 2>>(Kind::vertex, "field");
    std::vector<std::array<float, 2>> values;
    for (int i = 1; i <= 49; ++i) {
        values.push_back({static_cast<float>(i), static_cast<float>(-2 * i)});
    }
    field.set(values);
    EXPECT_THAT(field.minimum(), ElementsAre(1, -98));
    EXPECT_THAT(field.maximum(), ElementsAre(49, -2));
    EXPECT_THAT(field.sum(), ElementsAre(1225, -2450));
    EXPECT_EQ(field.l1_norm(), 3 * 1225);
    EXPECT_DOUBLE_EQ(field.l2_norm(), std::sqrt(5 * 40425.0));
    EXPECT_EQ(field.max_norm(), 98);
    EXPECT_EQ(field.get(), values);

    values[20][1] = NAN;
    field.set(values);
    EXPECT_THAT(field.minimum(), ElementsAre(1, testing::IsNan()));
    EXPECT_TRUE(std::isnan(field.max_norm()));
}

TEST(Reductions, KeepLargeIntegersExact) {
    MeshData data = bumpy_sheet(2, 1);
    data.references[Kind::vertex] = {2'000'000'001, 2'000'000'003, 5, 2'000'000'002};
    const Mesh mesh(test::device(), data);
    EXPECT_EQ(mesh.reference(Kind::vertex).maximum(), 2'000'000'003);
    EXPECT_EQ(mesh.reference(Kind::vertex).sum(), 6'000'000'011);
    EXPECT_THAT(mesh.reference(Kind::triangle).get(), ElementsAre(0, 0));
}

}  // namespace
}  // namespace bemap::mesh
