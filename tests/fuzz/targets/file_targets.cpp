#include <algorithm>
#include <cmath>

#include "common/base/error.hpp"
#include "common/finance/portfolio.hpp"
#include "common/io/image_file.hpp"
#include "common/io/matrix_market.hpp"
#include "common/io/table.hpp"
#include "common/io/text_rows.hpp"
#include "common/mesh/formats/mesh_file.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/sample_files.hpp"

namespace bemap::test {
namespace {

/// Compressed images and sparse matrices may rightly be far larger than their files.
void require_quick_size(std::size_t rows, std::size_t columns) {
    if (saturating_product({rows, columns}) > 65536) {
        throw bad_input("too large to try quickly");
    }
}

template <class T>
void require_finite(const Array<T>& values) {
    require_that(std::ranges::all_of(values, [](T value) { return std::isfinite(value); }),
                 "all values are finite");
}

void use_image(std::string_view content) {
    const Image image = decode_image(content, "image", [](const Image& header) {
        require_quick_size(header.height, header.width);
    });
    require_that(image.samples.size() == image.pixels() * image.channels, "the image is whole");
    require_finite(decode_brightness(content, "image").values);
}

/// Hardly any edit would get past the checksums.
void use_png(std::string_view content) {
    use_image(with_png_checksums(std::string(content)));
}

void use_table(std::string_view content) {
    const Table table(MappedFile("table", content));
    std::ignore = table.place(table.rows() - 1);
    require_finite(table.matrix<double>(table.numeric_columns()).values);
    require_finite(table.arrays<float>({table.columns() - 1})[0]);
}

/// Else the search would stray into text tables, which have far more paths to find.
void use_npy(std::string_view content) {
    if (is_npy(content)) {
        use_table(content);
    }
}

void use_text_table(std::string_view content) {
    for (const char separator : {',', '\t', ' '}) {
        TextRows counted(content, separator);
        for (TextRows cut(content, separator); cut.next() && !cut.cells().empty();) {
            require_that(counted.next() && counted.offset() == cut.offset(),
                         "the rows that are counted are those that are read");
        }
        require_that(!counted.next(), "no more rows are counted than read");
    }
    use_table(content);
}

void use_portfolio(std::string_view content) {
    const Portfolio portfolio = read_portfolio(MappedFile("options", content), {});
    for (std::size_t i = 0; i < portfolio.size(); ++i) {
        const auto [call, put] = closed_form(portfolio[i]);
        require_that(std::isfinite(static_cast<float>(call + put)), "a float holds the prices");
    }
}

void use_matrix(std::string_view content) {
    require_finite(read_matrix_market(MappedFile("matrix", content), require_quick_size).values);
}

void use_mesh(std::string_view content) {
    const mesh::MeshData data = mesh::read_mesh(MappedFile("mesh", content));
    try {
        validate(data);
    } catch (const Error& error) {
        throw failure("a mesh was read that is not valid: {}", error.what());
    }
}

std::vector<FuzzTarget> image_targets() {
    const auto noise = [](std::size_t channels) { return noise_image(9, 5, channels, 1); };
    return {
        {"pnm",
         use_image,
         {"P1 3 2\n101\n010\n", "P2 # c\n2 2 15\n1 2\n3 15\n", "P3 1 1 300 1 2 3",
          "P4 9 2\n\1\2\3\4", "P5 2 1 999\n\1\2\3\4", "P6\r\n1 2\r\n255\r\nabcdef"}},
        {"png",
         use_png,
         {encode_png(noise(1)), encode_png(noise(2)), encode_png(noise(3)), encode_png(noise(4))},
         {big_endian(2) + "tRNSab....", big_endian(3) + "PLTEabc...."}},
        {"jpeg", use_image, {jpeg_of(noise(1)), jpeg_of(noise(3), true), jpeg_of(noise(4))}}};
}

std::vector<FuzzTarget> table_targets() {
    const std::string values(40, '@');
    std::vector<std::string> arrays{npy(">i2", "4L, 5L", values, true), npy("<f2", "", values)};
    for (const char* type : {"|b1", "|i1", "<i4", ">i8", "<u2", ">u4", "<u8", ">f4", "<f8"}) {
        arrays.push_back(npy(type, "2, 2", values));
    }
    const std::string banner = "%%MatrixMarket matrix ";
    return {{"table",
             use_text_table,
             {"x,y\n1.5,-2\n30,0.25\n", "Title\r\n\r\n\"x\";y\r\n1,5;2\r\n;\r\n3;4D1\r\n",
              "# x y\n1.5 -2 # first\n30 0.25\n", ",0,1,2\n0,1,2,3.5\n1,4,5,6\n",
              "name\t2020\t2021\n\"a\n\"\"b\"\t1\t2\n# c\nA3\t3\t4\n"},
             {"NA", "#DIV/0!", "Total", "\u2212", "\u00A0", "\uFEFF", "\"\"", "[", "4 kg", "3+4j"}},
            {"npy", use_npy, arrays},
            {"options",
             use_portfolio,
             {"spot,strike,years\n42,40,0.5\n", npy("<f4", "2, 5", values),
              "id;Spot;Strike;years;rate;volatility\na;42;40;0,5;-0,1;0,2\nb;1;0;0;0;0\n"},
             {"sigma,", "r;"}},
            {"mtx",
             use_matrix,
             {banner + "array real general\n2 1\n1.5\n2\n",
              banner + "array integer skew-symmetric\n3 3\n1\n2\n3\n",
              banner + "coordinate real general\n% c\n2 3 2\n2 1 -1.5\n1 3 2D1",
              banner + "coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n"}}};
}

std::vector<FuzzTarget> mesh_targets() {
    using namespace mesh_files;
    return {
        {"medit",
         use_mesh,
         {medit, "Dimension 3\n" + medit_triangles + medit_vertices + "End"},
         {"\nComments\n1\na\n", " Corners 1 1 ", " Edges 1 1 2 0 ", "\nIdentifier\n\"a\"\n"}},
        {"meshb",
         use_mesh,
         {Meshb{1}.bytes(), Meshb{2, true}.bytes(), Meshb{3}.bytes(), Meshb{4}.bytes()}},
        {"gmsh",
         use_mesh,
         {gmsh2, gmsh4, binary_gmsh2(false), binary_gmsh4(false), binary_gmsh4(true)},
         {"Partitioned", "$Comments\n$EndComments\n", "$Nodes\n0\n$EndNodes\n"}},
        {"obj", use_mesh, {obj, "o a\\\nf 1/1 2//1 3\n" + obj + "l 1 \\\n2 -1\nf 1 2 3 4 # c\n"}}};
}

}  // namespace

std::vector<FuzzTarget> file_targets() {
    std::vector<FuzzTarget> targets;
    for (const auto& family : {image_targets(), table_targets(), mesh_targets()}) {
        targets.insert(targets.end(), family.begin(), family.end());
    }
    return targets;
}

}  // namespace bemap::test
