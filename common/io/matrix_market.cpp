#include "common/io/matrix_market.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "common/base/text.hpp"
#include "common/io/text_scanner.hpp"
#include "common/platform/files.hpp"

namespace bemap {
namespace {

struct Banner {
    bool coordinate = false;
    bool pattern = false;
    int mirror = 0;  // an element over its mirror image: 1 if symmetric, -1 if skew, else 0
};

// Public collections hold files with one percent sign too few, or with a blank after them.
bool skip_banner_mark(TextScanner& scanner) {
    std::string_view word = scanner.token();
    if (!word.starts_with('%')) {
        return false;
    }
    word.remove_prefix(std::min(word.find_first_not_of('%'), word.size()));
    return lower_case(word.empty() ? scanner.token_on_line() : word) == "matrixmarket";
}

Banner read_banner(TextScanner scanner) {
    if (!skip_banner_mark(scanner)) {
        throw scanner.error(
            "expected a banner such as \"%%MatrixMarket matrix coordinate real general\"");
    }
    const auto word_among = [&](const std::vector<std::string>& choices) {
        std::string word = lower_case(scanner.token_on_line());
        if (word == "complex") {
            throw scanner.error("the matrix is complex, and only real matrices are supported");
        }
        if (std::ranges::find(choices, word) == choices.end()) {
            throw scanner.error("expected {} in the banner, found {}", join(choices, " or "),
                                word.empty() ? "its end" : excerpt(word));
        }
        return word;
    };
    word_among({"matrix"});
    Banner banner;
    banner.coordinate = word_among({"coordinate", "array"}) == "coordinate";
    banner.pattern =
        word_among({"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
    const std::string symmetry =
        word_among({"general", "symmetric", "skew-symmetric", "hermitian"});
    banner.mirror = symmetry == "general" ? 0 : symmetry == "skew-symmetric" ? -1 : 1;
    if (banner.pattern && !banner.coordinate) {
        throw scanner.error("a pattern has no values, so it cannot be an array");
    }
    return banner;
}

/// Reads what follows the banner.
class MarketBody {
public:
    MarketBody(const MappedFile& file, const Banner& banner)
        : scanner_(file.content(), file.path(), '%'), banner_(banner) {}

    Matrix<float> read(const std::function<void(std::size_t, std::size_t)>& require_room) {
        read_size();
        try {
            if (require_room) {
                require_room(matrix_.rows, matrix_.columns);
            }
            matrix_.values = Array<float>(saturating_product({matrix_.rows, matrix_.columns}));
        } catch (const Error& error) {
            throw scanner_.error("{} x {} is too large as a dense matrix: {}", matrix_.rows,
                                 matrix_.columns, error.what());
        }
        if (banner_.coordinate) {
            read_coordinates();
        } else {
            read_array();
        }
        if (!scanner_.at_end()) {
            throw scanner_.error("more entries than the {} that the size line calls for", entries_);
        }
        return matrix_;
    }

private:
    void read_size() {
        matrix_.rows = scanner_.number<std::uint64_t>("the number of rows");
        matrix_.columns = scanner_.number_on_line<std::uint64_t>("the number of columns");
        if (banner_.coordinate) {
            entries_ = scanner_.number_on_line<std::uint64_t>("the number of entries");
        }
        end_line("the size");
        if (matrix_.rows == 0 || matrix_.columns == 0) {
            throw scanner_.error("the matrix is {} x {}, so it is empty", matrix_.rows,
                                 matrix_.columns);
        }
        if (banner_.mirror != 0 && matrix_.rows != matrix_.columns) {
            throw scanner_.error("a symmetric or skew-symmetric matrix is square, not {} x {}",
                                 matrix_.rows, matrix_.columns);
        }
    }

    // Column after column. With symmetry, each starts at the diagonal, or below it if skew.
    void read_array() {
        const std::size_t rows = matrix_.rows;
        const std::size_t skipped = banner_.mirror < 0 ? 1 : 0;
        entries_ =
            banner_.mirror == 0 ? rows * matrix_.columns : rows * (rows + 1) / 2 - skipped * rows;
        for (std::size_t column = 0; column < matrix_.columns; ++column) {
            for (std::size_t row = banner_.mirror == 0 ? 0 : column + skipped; row < rows; ++row) {
                start_entry();
                finish_entry(row, column);
            }
        }
    }

    void read_coordinates() {
        bool above = false;
        bool below = false;
        while (started_ < entries_) {
            start_entry();
            const std::size_t row = read_index("a row", matrix_.rows);
            const std::size_t column = read_index("a column", matrix_.columns);
            above = above || row < column;
            below = below || row > column;
            if (banner_.mirror != 0 && above && below) {
                throw scanner_.error(
                    "entries on both sides of the diagonal; list one triangle, or say general in "
                    "the banner");
            }
            finish_entry(row, column);
        }
    }

    void start_entry() {
        if (scanner_.at_end()) {
            throw scanner_.error("the file ends after {} of its {} entries", started_, entries_);
        }
        ++started_;
    }

    std::size_t read_index(std::string_view what, std::size_t count) {
        const auto index = scanner_.number_on_line<std::uint64_t>(what);
        if (index == 0 || index > count) {
            throw scanner_.error("expected {} from 1 to {}, found {}", what, count, index);
        }
        return index - 1;
    }

    // Entries at one place add up, as in a matrix assembled from finite elements.
    void finish_entry(std::size_t row, std::size_t column) {
        float& element = matrix_.values[row * matrix_.columns + column];
        const double value =
            element + (banner_.pattern ? 1 : scanner_.number_on_line<double>("a value"));
        element = static_cast<float>(value);
        if (!std::isfinite(element)) {
            throw scanner_.error("{} is beyond the range of a 32-bit float", value);
        }
        if (banner_.mirror < 0 && row == column && value != 0) {
            throw scanner_.error("a skew-symmetric matrix has 0 on its diagonal, not {}", value);
        }
        if (banner_.mirror != 0 && row != column) {
            matrix_.values[column * matrix_.columns + row] =
                banner_.mirror < 0 ? -element : element;
        }
        end_line(banner_.pattern ? "a pattern's row and column" : "the value");
    }

    void end_line(std::string_view after) {
        if (!scanner_.at_line_end()) {
            throw scanner_.error("expected the line to end after {}, found {}", after,
                                 excerpt(scanner_.token_on_line()));
        }
    }

    TextScanner scanner_;
    Banner banner_;
    Matrix<float> matrix_;
    std::size_t entries_ = 0;
    std::size_t started_ = 0;
};

}  // namespace

bool is_matrix_market(const MappedFile& file) {
    // The first token of a binary file or a one-line table could be as long as the file.
    TextScanner start(file.content().substr(0, kibibyte), file.path());
    return extension_of(file.path()) == ".mtx" || skip_banner_mark(start);
}

Matrix<float> read_matrix_market(
    const MappedFile& file, const std::function<void(std::size_t, std::size_t)>& require_room) {
    refuse_other_formats(file.content(), file.path());
    return MarketBody(file, read_banner({file.content(), file.path()})).read(require_room);
}

}  // namespace bemap
