#include "common/base/text.hpp"
#include "common/mesh/formats/mesh_file.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/support.hpp"

namespace bemap::mesh {
namespace {

using namespace std::string_literals;
using namespace test::mesh_files;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

MeshData read_content(const std::string& content, const std::string& name = "mesh") {
    return read_mesh(MappedFile(name, content));
}

std::string refusal(const std::string& content) {
    return test::error_of([&] { (void)read_content(content); });
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_THAT(text, HasSubstr(from));
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::vector<std::string> sample_files() {
    std::vector<std::string> files{medit, gmsh2, gmsh4};
    for (const bool swapped : {false, true}) {
        files.insert(files.end(), {binary_gmsh2(swapped), binary_gmsh4(swapped)});
        for (int version = 1; version <= 4; ++version) {
            files.push_back(Meshb{version, swapped}.bytes());
        }
    }
    return files;
}

TEST(MeshFiles, EveryFormatGivesTheSameMesh) {
    for (const std::string& file : sample_files()) {
        EXPECT_EQ(read_content(file), sample()) << file;
    }
}

TEST(MeshFiles, TextReadsTheSameHoweverItWasSaved) {
    for (const std::string& file : {medit, gmsh2, gmsh4, obj}) {
        for (const std::string& variant :
             {"\xEF\xBB\xBF" + replaced(file, "\n", "\r\n"), replaced(file, "\n", "\r"),
              replaced(replaced(file, " ", " \t"), "\n", " \n\n "),
              replaced(file, "1.5", "+0.15D+01"), file.substr(0, file.size() - 1)}) {
            EXPECT_EQ(read_content(variant), read_content(file)) << variant;
        }
    }
}

TEST(MeshFiles, MeditSectionsComeInAnyOrderAndNumber) {
    EXPECT_EQ(
        read_content("# a wing\nDimension\n3\nIdentifier\n\"Triangles of a wing\"\n"
                     "triangles 1 1 2 3 7\nNormals 1 nan 0 1\nComments\n1\nEdges are sharp\n" +
                     medit_vertices + "Corners 1 1 Triangles 1 4 3 2 7 # no End"),
        sample());
    EXPECT_THAT(read_content("Dimension 2 Vertices 1 4 5 -6 End").positions,
                ElementsAre(Float3{4, 5, 0}));
}

TEST(MeshFiles, ObjContinuesNoSkippedStatementIntoGeometry) {
    const MeshData mesh = read_content(
        "mtllib C:\\a\\\nv 0 0 0\ng a \\\nb\\\r\n v 1 0 0\nv 0 1 0\nusemtl \\\nf 1 2 3\no x\\\nl 1 "
        "2\ng \\",
        "a.obj");
    EXPECT_EQ(mesh.positions.size(), 3U);
    EXPECT_THAT(mesh.corners[Kind::triangle], ElementsAre(0, 1, 2));
    EXPECT_THAT(mesh.corners[Kind::edge], ElementsAre(0, 1));
}

TEST(MeshFiles, ObjTakesEverySpellingOfACorner) {
    const MeshData mesh = read_content(
        "usemtl x\nf 1 2 3\nv 0 0 0 1\nv 1 0 0 1 1 1\nvn 0 0 1\nv 0 1 \\\n 0\nf -3/1 -2//1 "
        "-1/1/1\nv 1 1 0\n"
        "f 1 2\\\n4 3 # a square\nl 1 2 4\np 1\n",
        "a.OBJ");
    EXPECT_THAT(mesh.corners[Kind::triangle], ElementsAre(0, 1, 2, 0, 1, 2));
    EXPECT_THAT(mesh.corners[Kind::quadrilateral], ElementsAre(0, 1, 3, 2));
    EXPECT_THAT(mesh.corners[Kind::edge], ElementsAre(0, 1, 1, 3));
}

TEST(MeshFiles, GmshPointsGiveTheirGroupToTheirVertex) {
    EXPECT_THAT(read_content(replaced(gmsh2, "$Elements\n2\n", "$Elements\n3\n5 15 1 8 3\n"))
                    .references[Kind::vertex],
                ElementsAre(0, 0, 8, 0));
}

TEST(MeshFiles, AnIndexOutOfRangeIsRefusedWithItsPlace) {
    for (const std::string number : {"0", "5", "-5", "4294967297"}) {
        const std::string complaint = ": there is no vertex " + number;
        EXPECT_THAT(refusal(replaced(medit, "4 3 2", number + " 3 2")),
                    HasSubstr("line 12" + complaint));
        EXPECT_THAT(refusal(replaced(obj, "f 1", "f " + number)), HasSubstr("line 5" + complaint));
        EXPECT_THAT(refusal(Meshb{.version = 4, .last_vertex = std::stoll(number)}.bytes()),
                    HasSubstr("byte 76" + complaint));
    }
    EXPECT_THAT(refusal(replaced(gmsh2, "9 2 3", "9 2 5")),
                HasSubstr("line 13: there is no node 5"));
    EXPECT_THAT(refusal(replaced(gmsh2, "\n9 0", "\n2 0")), HasSubstr("have the tag 2"));
}

TEST(MeshFiles, ACountBeyondTheFileIsRefusedBeforeAllocating) {
    for (const std::string count : {"900000000", "4611686018427387904"}) {
        const std::string complaint = "cannot fit in the";
        EXPECT_THAT(refusal(replaced(medit, "Vertices\n4", "Vertices\n" + count)),
                    AllOf(HasSubstr("line 4"), HasSubstr(complaint)));
        EXPECT_THAT(refusal(replaced(medit, "Triangles\n2", "Triangles\n" + count)),
                    HasSubstr(complaint));
        EXPECT_THAT(refusal(replaced(gmsh2, "$Nodes\n4", "$Nodes\n" + count)),
                    HasSubstr(complaint));
        EXPECT_THAT(refusal(replaced(gmsh4, "0 1 0 2", "0 1 0 " + count)), HasSubstr(complaint));
        EXPECT_THAT(refusal(Meshb{.version = 4, .count = std::stoll(count)}.bytes()),
                    AllOf(HasSubstr("byte 36"), HasSubstr(complaint)));
    }
}

TEST(MeshFiles, ACountTooLowLosesNothing) {
    EXPECT_THAT(refusal(replaced(medit, "Triangles\n2", "Triangles\n1")),
                HasSubstr("line 12: expected a keyword"));
    EXPECT_THAT(refusal("Dimension 3\nTriangles 1\n1 2 3 7\n4 3 2 7\n" + medit_vertices + "End"),
                HasSubstr("line 4: expected a keyword"));
    EXPECT_THAT(refusal(replaced(gmsh2, "$Elements\n2", "$Elements\n1")),
                HasSubstr("line 14: expected '$EndElements'"));
    EXPECT_THAT(refusal(replaced(gmsh4, "1 2 1 2", "1 3 1 2")), HasSubstr("declares 3"));
    EXPECT_THAT(refusal(Meshb{.count = 1}.bytes()), HasSubstr("their section ends at"));
    EXPECT_THAT(refusal(medit + medit), HasSubstr("nothing after End"));
}

TEST(MeshFiles, OtherElementsAreRefusedByName) {
    for (const std::string keyword :
         {"TrianglesP2", "Polyhedra", "BoundaryPolygonHeaders", "Tetraedra"}) {
        EXPECT_THAT(refusal(replaced(medit, "Triangles", keyword)),
                    AllOf(HasSubstr("line 9"), HasSubstr(keyword)));
    }
    EXPECT_THAT(refusal(Meshb{.code = 30}.bytes()), HasSubstr("high-order elements (keyword 30)"));
    EXPECT_THAT(refusal(replaced(gmsh4, "2 5 2 2", "2 5 9 2")), HasSubstr("Gmsh's type 9"));
    EXPECT_THAT(refusal(obj + "f 1 2 3 4 1\n"), HasSubstr("line 7: faces of 5 vertices"));
    EXPECT_THAT(refusal(obj + "surf 0 1 0 1 1 2 3 4\n"), HasSubstr("'surf'"));
    EXPECT_EQ(read_content(replaced(medit, "End", "TetrahedraP2 0 End")), sample());
}

TEST(MeshFiles, OtherFaultsAreNamed) {
    EXPECT_THAT(refusal(""), HasSubstr("expected a Medit, Gmsh or OBJ mesh"));
    EXPECT_THAT(refusal("MFEM mesh v1.0"), HasSubstr("found 'MFEM'"));
    EXPECT_THAT(refusal(std::string("\xFF\xFEv\0", 4)), HasSubstr("UTF-16"));
    EXPECT_THAT(refusal(replaced(gmsh4, "4.1", "4")), HasSubstr("version 4 is not handled"));
    EXPECT_THAT(refusal(gmsh2 + join(std::vector(100, "$Nodes 0 $EndNodes "s), "")),
                HasSubstr("limit of 100 times"));
    EXPECT_THAT(refusal(obj + "f 1 2"), HasSubstr("at least 3 vertices"));
    for (const std::string coordinate : {"nan", "1e39", "1,5"}) {
        EXPECT_THAT(refusal(replaced(medit, "1.5", coordinate)),
                    HasSubstr("line 6: expected a coordinate"));
    }
}

/// The mesh, or nothing if it was refused with a place.
std::optional<MeshData> read_or_refuse(const std::string& content) {
    try {
        return read_content(content);
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), Error::Kind::bad_input);
        EXPECT_THAT(error.what(), testing::ContainsRegex(
                                      "mesh(, (line|byte) [0-9]+:|: the file has no vertices)"));
        return std::nullopt;
    }
}

TEST(MeshFiles, ACutAnywhereIsRefusedOrLosesNothing) {
    for (const std::string& file : sample_files()) {
        for (std::size_t size = 0; size < file.size(); ++size) {
            ASSERT_EQ(read_or_refuse(file.substr(0, size)).value_or(sample()), sample())
                << size << " bytes of " << file;
        }
    }
}

}  // namespace
}  // namespace bemap::mesh
