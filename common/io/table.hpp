#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/io/matrix.hpp"
#include "common/platform/mapped_file.hpp"

namespace bemap {

class TableSource;

/// Whether content starts as a NumPy .npy file does.
[[nodiscard]] bool is_npy(std::string_view content);

/// Rows and columns of numbers in a .npy file or in text, told apart by content. It has at least
/// one of each, and a 1-D array is one column. Opening finds the shape; values are converted when
/// asked for, so other columns may hold anything. Every fault is a bad_input that names its place.
class Table {
public:
    explicit Table(const std::filesystem::path& path);
    /// For a caller that first looked at the content for formats of its own.
    explicit Table(const MappedFile& file);

    [[nodiscard]] std::size_t rows() const;
    [[nodiscard]] std::size_t columns() const;
    /// A name for each column as the header has it; none without a header.
    [[nodiscard]] const std::vector<std::string>& names() const;

    /// The index of the column of this name, in any case. Throws if two have it.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    /// The index of a column given by name or by number from 1. Throws if there is none.
    [[nodiscard]] std::size_t column(std::string_view name_or_number) const;
    /// All columns but those of labels, which hold words and nothing like a number, and the
    /// first ones of row names: nameless, or pandas' "Unnamed: 0". Throws if there is none.
    [[nodiscard]] std::vector<std::size_t> numeric_columns() const;

    /// The chosen columns in the order given, as float or double. Every value is finite: a cell
    /// that is empty, no number, NaN or beyond the range of T is refused with its line and column.
    template <class T>
    [[nodiscard]] Matrix<T> matrix(const std::vector<std::size_t>& chosen) const;
    /// The same, as an array for each column.
    template <class T>
    [[nodiscard]] std::vector<Array<T>> arrays(const std::vector<std::size_t>& chosen) const;

    /// For a message: such as "a.csv, line 12" or "a.npy, row 3". Slow on text; rows count from 0.
    [[nodiscard]] std::string place(std::size_t row) const;

private:
    std::filesystem::path path_;
    std::shared_ptr<const TableSource> source_;
};

}  // namespace bemap
