#include "common/io/table.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

#include "common/io/table_writer.hpp"
#include "tests/support/sample_files.hpp"
#include "tests/support/support.hpp"

namespace bemap {
namespace {

using namespace std::string_literals;
using test::error_of;
using test::npy;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

class TableTest : public testing::Test {
protected:
    Table open(std::string_view content) {
        write_file(folder / "table", content);
        return Table(folder / "table");
    }

    template <class T = double>
    static std::vector<T> values(const Table& table, const std::vector<std::size_t>& chosen) {
        const Matrix<T> matrix = table.matrix<T>(chosen);
        return {matrix.values.begin(), matrix.values.end()};
    }

    std::vector<double> numbers(std::string_view content) {
        const Table table = open(content);
        return values(table, table.numeric_columns());
    }

    std::string refusal(std::string_view content) {
        return error_of([&] { numbers(content); });
    }

    TemporaryFolder folder;
};

TEST_F(TableTest, ReadsTheSameTableHoweverItWasSaved) {
    for (const char* content : {
             "x,y\n1.5,-2\n30,0.25\n",
             "x\ty\n1.5\t-2\n30\t0.25",
             "  x   y\n 1.5  -2 \n 30\t0.25\n",
             "x;y\n1,5;-2\n30;0,25\n",
             "x;y\n1.5;-2\n30;0.25\n",
             "x\ty\n1,5\t-2\n30\t0,25\n",
             "x y\n1,5 -2\n30 0,25\n",
             "x,y\n\"1,5\",-2\n30,\"0,25\"\n",
             "\"x\",\"y\"\n\"1.5\",\"-2\"\n\"\",\"\"\n\"30\", \" 0.25\" \n",
             "\xEF\xBB\xBFx,y\r\n1.5,-2\r\n30,0.25\r\n",
             "x,y\r1.5,-2\r30,0.25\r",
             "Y , X\n-2, +1.5\n2.5e-1, 3.0D+01\n",
             "# made today\nx,y\n% first\n1.5,-2 # a note, too\n\n  \n,\n30,0.25\n,,\n",
             "# x y\n1.5 -2 # first\n30 0.25\n",
             "#,x,y\n1,1.5,-2\n2,30,0.25\n",
             "Prices of 2024\n\nx,y\n1.5,-2\n30,0.25\n",
             "Prices, by day\n\nx,y\n1.5,-2\n30,0.25\n",
             "Prices of 2024\nx y\n1.5 -2\n30 0.25\n",
             "Prices,,\nRows:,2,\nx,y,note\n1.5,-2,\n30,0.25,late\n",
             "sep=;\nx;y\n1,5;-2\n30;0,25\n",
             "Place,Place\nx,y\n1.5,-2\n30,0.25\n",
             "x,y,\n1.5,-2,\n30,0.25,\n",
             ",x,y\n0,1.5,-2\n1,30,0.25\n",
             "Unnamed: 0,x,y\n0,1.5,-2\n1,30,0.25\n",
             ",Unnamed: 0,x,y\n0,0,1.5,-2\n1,1,30,0.25\n",
             ",Unnamed: 0.1,Unnamed: 0,x,y\n0,0,0,1.5,-2\n1,1,1,30,0.25\n",
             "\"x\" \"y\"\n\"4\" 1.5 -2\n\"9\" 30 0.25\n",
             "\"x\",\"y\"\n\"a\",1.5,-2\n\"b\",30,0.25\n",
             "x\ty\n1\t1.5\t-2\n2\t30\t0.25\n",
             "name,x,y\n\"a, \"\"b\"\"\n1,2,3\",1.5,-2\nApt #4,30,0.25\n",
             "name,x,y\n\"open,1.5,-2\n\"shut\",30,0.25\n",
             "name\tx\ty\nLot 1 2 3 4\t1.5\t-2\nLot 5 6 7 8\t30\t0.25\n",
         }) {
        SCOPED_TRACE(content);
        const Table table = open(content);
        EXPECT_THAT(values(table, {table.column("x"), table.column("y")}),
                    ElementsAre(1.5, -2, 30, 0.25));
        EXPECT_EQ(table.numeric_columns().size(), 2);
    }
}

TEST_F(TableTest, KeepsTheFirstRowWhenThereIsNoHeader) {
    for (const char* content :
         {"\uFEFF1.5,-2\r\n30,0.25\r\n", "1,5;-2\n30;0,25\n", "1.5 -2 a\n30 0.25 b\n",
          "1.5, -2\n30, 0.25\n", "The points here\n1.5\t-2\n30 0.25\n", "1.5\n-2\n30\n0.25\n",
          ",0,1\n0,1.5,-2\n1,30,0.25\n"}) {
        EXPECT_THAT(numbers(content), ElementsAre(1.5, -2, 30, 0.25)) << content;
    }
    EXPECT_THAT(numbers("# counts\n1,5\n2,6\n"), ElementsAre(1, 5, 2, 6));
    EXPECT_THAT(numbers("7"), ElementsAre(7));
}

TEST_F(TableTest, WarnsWhereRowsOrColumnsMayNotBeAsMeant) {
    const auto warnings = [&](std::string_view content) {
        testing::internal::CaptureStderr();
        EXPECT_THAT(numbers(content), ElementsAre(0, 1, 2.5, 3.5)) << content;
        return testing::internal::GetCapturedStderr();
    };
    EXPECT_THAT(warnings("x,y\n0,1\n,\n2.5,3.5\n"),
                HasSubstr("skipped, first above line 4, so results are for the other 2 rows"));
    EXPECT_THAT(warnings("x;y\n;\n0;1\n2.5;3.5\n"), HasSubstr("first above line 3"));
    EXPECT_THAT(warnings("x\n0\n\"\"\n1\n2.5\n3.5\n"), HasSubstr("first above line 4"));
    EXPECT_THAT(warnings("x\n0\n1\n\n2.5\n3.5\n"), HasSubstr("first above line 5"));
    EXPECT_THAT(warnings("0,1\n2.5,3.5\n"), HasSubstr("line 1: this row is read as values"));
    EXPECT_EQ(warnings("Title,\n,\nx,y\n0,1\n\n2.5,3.5\n,\n"), "");
    EXPECT_THAT(numbers("My matrix\n\n1 2 3\n2 5 6\n"), ElementsAre(1, 2, 3, 2, 5, 6));
    EXPECT_THAT(numbers("My matrix\n1 2 3\n4 5 6\n"), ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST_F(TableTest, RefusesWhatItCannotReadAndNamesThePlace) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x,y\n1,2\n\n3,4 kg\n5,6\n", "line 4, column 2 ('y'): '4 kg' is not a number"},
        {"x y\n1 0 1\n2 2.5 3.5\n", "line 2: the line above may be a title, or a header"},
        {"x,y\r1,\r3,4\r", "line 2, column 2 ('y'): an empty cell"},
        {"x,y\n\"1\",\"2\"\n\" \",\"3\"\n", "line 3, column 1 ('x'): an empty cell"},
        {"x,y\nn/a,n/a\n3,4\n", "line 2, column 1 ('x'): 'n/a'"},
        {"x,y\n1,NA\n2,NA\n3,4\n", "line 2, column 2"},
        {"x,y\n1,2\n#DIV/0!,4\n", "line 3, column 1"},
        {"a,2,3\n1,2,3\n4,5,6\n", "line 1, column 1: 'a'"},
        {"x,y\n1,nan\n", "'nan' is not a number"},
        {"x,y\n1,1e999\n", "'1e999' is not finite"},
        {"x,y\n1,2\n3\n4,5\n", "line 3: expected 2 cells, as in the header, found 1"},
        {"1 2\n3 4 5\n", "line 2: expected 2 cells, as in the first row, found 3"},
        {"x,y\n1,5,2,5\n", "expected 2 cells"},
        {"x\ty\n1,500\t2\n", "line 2: the comma in '1,500' may mark decimals or thousands"},
        {"x;y\n1.500;2,5\n", "use one decimal mark"},
        {"x\n1,5\n2,5\n", "a comma may separate two columns or be a decimal mark"},
        {"x,y\n$1,$2\n", "line 2 reads '$1,$2'"},
        {"x,y\n", "has no rows of numbers"},
        {"", "is empty"},
        {"\xFF\xFEx\0\n\0"s, "UTF-16"},
        {"PK\3\4\0\0\n1\n"s, "zip archive"},
        {"MATLAB 5.0 MAT-file Platform: posix", "a MAT-file; save it as CSV"},
        {"\x1F\x8B\x08", "gunzip"},
        {"\1\0\n7\n"s, "neither a text table nor"},
    };
    for (const auto& [content, message] : cases) {
        EXPECT_THAT(refusal(content), HasSubstr(message)) << content;
    }
    EXPECT_THAT(error_of([&] { values<float>(open("1e39"), {0}); }), HasSubstr("too large"));
    EXPECT_THAT(error_of([&] { Table(folder / "none"); }), HasSubstr("No such file"));
}

TEST_F(TableTest, NeverTakesSpoiledNumbersForLabels) {
    for (const char* cell :
         {"[1", "3]", "3+4j", "(1-2j)", "\"1,250.5\"", "\u22121.5", "NA", "nan", "$5", "30%",
          "4 kg", "1/2", "1 250", "1.250.000", "np.float64(1.5)", "#REF!"}) {
        EXPECT_THAT(refusal(fmt::format("1,2,{0}\n4,5,{0}\n", cell)), HasSubstr("line 1, column 3"))
            << cell;
        EXPECT_THAT(refusal(fmt::format("{0},2,3\n{0},5,6\n", cell)), HasSubstr("line 1, column 1"))
            << cell;
    }
    for (const char* content : {"[1, 2, 3]\n[4, 5, 6]\n[7, 8, 9]", "1 2 3;\n4 5 6;", ",7,2\n,3,4\n",
                                "a,b,c\n1,2,\n3,4,\n", "a,1\nb,2\n3,3\n"}) {
        EXPECT_THAT(refusal(content), HasSubstr("write a plain number")) << content;
    }
    std::string late = "x,y\n";
    for (int row = 0; row < 300; ++row) {
        late += "1,unknown\n";
    }
    EXPECT_THAT(refusal(late + "1,2\n"), HasSubstr("column 2"));
    for (const char* label :
         {"a", "A3", "4A", "2024-01-05", "05.01.2024", "1/5/2024", "2024-01-05 12:30:00", "12:30",
          "5 Jan 2024", "Iris-setosa", "Site (3)", "\u6837\u672C1"}) {
        EXPECT_THAT(numbers(fmt::format("{0},1,2,{0}\n{0},3,4,NA\n", label)),
                    ElementsAre(1, 2, 3, 4))
            << label;
    }
}

TEST_F(TableTest, NeverTakesASpoiledRowForAHeader) {
    for (const char* content : {"\u22121.5\n2\n3", "NA,NA\n3,4\n5,6", "a,NA,?\nb,3,4\n",
                                "a,,\nb,3,4\n", "[1 2]\n3 4\n5 6\n", "#N/A\n1\n2\n"}) {
        EXPECT_THAT(refusal(content), HasSubstr("line 1: ")) << content;
    }
    EXPECT_THAT(numbers("NA,EU\n3,4\n"), ElementsAre(3, 4));
}

TEST_F(TableTest, RefusesACommentThatMayBeALabelledRow) {
    for (const char* content :
         {"id,x,y\n#1,42,40\nA3,44,40\n", "A3 44 40\n#1 42 40", "a,1,2\n%b,3,4\n# end\nc,5,6\n"}) {
        EXPECT_THAT(refusal(content), testing::ContainsRegex("line 2: .* may be a comment"))
            << content;
    }
    EXPECT_THAT(numbers("id,x\n\"#1\",42\n# a note, too\nA3,44\n"), ElementsAre(42, 44));
    EXPECT_THAT(numbers("x,y\n#1,2\n3,4\n"), ElementsAre(3, 4));
}

TEST_F(TableTest, FindsAHeaderOfNumbers) {
    for (const char* content :
         {"name,2020,2021,2022\na,1,2,3.5\n", "Sales\nCountry;2000;2010;2020\na;1;2;3,5\n",
          ",2020,2021,2022\na,1,2,3.5\n", ",0,1,2\n0,1,2,3.5\n", ",0,1,2\na,1,2,3.5\n",
          "\t0\t1\t2\n0\t1\t2\t3.5\n", "index,0,1,2\na,1,2,3.5\n", "0,1,2\n1,2,3.5\n"}) {
        EXPECT_THAT(numbers(content), ElementsAre(1, 2, 3.5)) << content;
    }
    EXPECT_THAT(numbers("name,2020,2021\na,10,20\nb,30,40"), ElementsAre(10, 20, 30, 40));
    EXPECT_THAT(numbers("0,1,2\n3,4,5\n"), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(numbers("a,2020,2021\nb,1990,1999\n"), ElementsAre(2020, 2021, 1990, 1999));
    EXPECT_THAT(refusal("a,2020,2021\nb,10,20\n"), HasSubstr("a header or values"));
}

TEST_F(TableTest, RefusesALastRowOfTotals) {
    for (const char* label : {"Total", "SUM", "mean", "Average:"}) {
        EXPECT_THAT(refusal(fmt::format("n,x\na,1\nb,2\n{},3\n\n", label)),
                    HasSubstr("line 4: the last row is labelled"))
            << label;
    }
    EXPECT_THAT(numbers("1,average\n2,good\n3,average\n"), ElementsAre(1, 2, 3));
}

TEST_F(TableTest, PicksColumnsByNameOrNumber) {
    const Table table = open("Id,id,Y\n# none\n1,2,3\n\n4,5,6\n");
    EXPECT_EQ(table.column("y"), 2);
    EXPECT_EQ(table.column("2"), 1);
    EXPECT_EQ(table.find("z"), std::nullopt);
    EXPECT_THAT(error_of([&] { (void)table.column("4"); }), HasSubstr("it has 'Id', 'id', 'Y'"));
    EXPECT_THAT(error_of([&] { (void)table.find("ID"); }), HasSubstr("columns 1 and 2"));
    EXPECT_THAT(table.place(1), testing::EndsWith("line 5"));
    const auto arrays = table.arrays<float>({2, 0});
    EXPECT_THAT(std::span(arrays[0]), ElementsAre(3, 6));
    EXPECT_THAT(std::span(arrays[1]), ElementsAre(1, 4));
}

TEST_F(TableTest, KeepsRowsAndLinesAcrossChunks) {
    std::string content = "note,x\n";
    std::vector<double> expected;
    for (int row = 0; row < 40'000; ++row) {
        content += fmt::format("\"two\nlines\",{}\n\n", row);
        expected.push_back(row);
    }
    EXPECT_EQ(numbers(content), expected);
    EXPECT_THAT(open(content).place(39'999), testing::EndsWith("line 119999"));
    EXPECT_THAT(refusal(content + "a,first\n" + content), HasSubstr("line 120002, column 2"));
}

TEST_F(TableTest, ReadsEveryRealNpyTypeInBothByteOrders) {
    const std::vector<std::tuple<std::string, std::string, double>> little_endian{
        {"b1", "\1", 1},
        {"i1", "\xFE", -2},
        {"u1", "\xFE", 254},
        {"i2", "\xFE\xFF", -2},
        {"u2", "\xFE\xFF", 65534},
        {"i4", "\xFE\xFF\xFF\xFF", -2},
        {"u4", "\xFE\xFF\xFF\xFF", 4294967294},
        {"i8", "\xFE\xFF\xFF\xFF\xFF\xFF\xFF\xFF", -2},
        {"u8", "\0\0\0\0\0\0\0\x80"s, 0x1p63},
        {"f2", "\0\xBE"s, -1.5},
        {"f2", "\1\0"s, 0x1p-24},
        {"f2", "\xFF\x7B", 65504},
        {"f4", "\0\0\xC0\xBF"s, -1.5},
        {"f8", "\0\0\0\0\0\0\xF8\xBF"s, -1.5}};
    for (const auto& [type, bytes, value] : little_endian) {
        const std::string reversed(bytes.rbegin(), bytes.rend());
        EXPECT_THAT(numbers(npy("<" + type, "1,", bytes)), ElementsAre(value)) << type;
        EXPECT_THAT(numbers(npy(">" + type, "", reversed)), ElementsAre(value)) << type;
    }
}

TEST_F(TableTest, TransposesFortranOrder) {
    constexpr int rows = 67;
    constexpr int columns = 131;
    std::string data;
    std::vector<double> expected;
    for (int i = 0; i < rows * columns; ++i) {
        data += static_cast<char>(i % 127);
        expected.push_back((i % columns * rows + i / columns) % 127);
    }
    EXPECT_EQ(numbers(npy("|i1", "67L, 131L", data, true)), expected);
}

TEST_F(TableTest, RefusesNpyFilesThatHoldNoTable) {
    EXPECT_THAT(refusal(npy("<c8", "1,", "12345678")), HasSubstr("'<c8', which are not real"));
    EXPECT_THAT(refusal(npy("|O", "1,", "12345678")), HasSubstr("not real numbers"));
    EXPECT_THAT(refusal(npy("|u1", "1, 1, 1", "1")), HasSubstr("3 dimensions"));
    EXPECT_THAT(refusal(npy("|u1", "0, 3", "")), HasSubstr("no values"));
    EXPECT_THAT(refusal(npy("<f8", "4294967296, 4294967296", "1")), HasSubstr("cut off"));
    EXPECT_THAT(refusal(npy("<f2", "1, 2", "\0\0\0\x7C"s)), HasSubstr("row 1, column 2: inf"));
    const std::string whole = npy("|u1", "2, 2", "1234");
    for (std::size_t size = 6; size < whole.size(); ++size) {
        EXPECT_THAT(refusal(whole.substr(0, size)), HasSubstr("cut off")) << size;
    }
}

TEST_F(TableTest, WrittenValuesReadBackTheSame) {
    std::vector<float> floats;
    std::vector<double> doubles;
    for (std::uint64_t i = 0; floats.size() < 40'002; ++i) {
        const std::uint64_t bits = random_bits(1, i);
        const auto single = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        if (std::isfinite(single) && std::isfinite(std::bit_cast<double>(bits))) {
            floats.push_back(single);
            doubles.push_back(std::bit_cast<double>(bits));
        }
    }
    const std::vector<std::int32_t> labels{-1, 0, INT32_MAX};
    for (const char* name : {"a.csv", "a.TSV", "a.txt", "a.npy"}) {
        SCOPED_TRACE(name);
        const auto path = folder / name;
        write_matrix<float>(path, floats, 3, {"a", "b", "c"});
        EXPECT_EQ(values<float>(Table(path), {0, 1, 2}), floats);
        write_matrix<double>(path, doubles, 2);
        EXPECT_EQ(values(Table(path), {0, 1}), doubles);
        write_columns<std::int32_t>(path, {labels, labels}, {"a", "b"});
        EXPECT_THAT(values(Table(path), {1}), ElementsAreArray(labels));
    }
    EXPECT_EQ(read_file(folder / "a.csv"), "a,b\n-1,-1\n0,0\n2147483647,2147483647\n");
    EXPECT_EQ(read_file(folder / "a.npy").size(), 128 + 6 * 4);
    EXPECT_THAT(error_of([] { require_table_extension("a.xlsx"); }), HasSubstr(".csv, .tsv"));
}

TEST_F(TableTest, ReadsPublicMatrices) {
    SKIP_WITHOUT_DATA();
    for (const std::string& file : test::data_files("matrices")) {
        if (!file.ends_with(".npy")) {
            continue;
        }
        const Table table(test::data_folder() / file);
        EXPECT_EQ(std::to_string(table.rows()), test::expected_value(file, "rows"));
        const std::vector<double> all = values(table, table.numeric_columns());
        double sum = 0;
        double size = 0;
        for (const double value : std::span(all).first(table.columns())) {
            sum += value;
            size += std::abs(value);
        }
        EXPECT_NEAR(sum, std::stod(test::expected_value(file, "first_Ax")), size * 1e-9) << file;
    }
}

}  // namespace
}  // namespace bemap
